// Runs beside each worker. Its input closes when Cosmos dies, even by `kill -9`. The task will then
// be given out again, so nothing of this attempt may go on.
import { killFamily } from './own-processes';

const [leader, tag] = process.argv.slice(2).map(Number);
if (leader && tag) process.stdin.resume().on('end', () => void killFamily({ leader, tag }));
