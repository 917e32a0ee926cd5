import { giveThreeTodos } from '../jobs';
import type { Trial } from '../trial';

export default (trial: Trial) => giveThreeTodos(trial, { killed: false });
