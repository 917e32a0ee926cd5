import { reviveMessages } from '@/lib/contract/stored-messages';
import { CONFLICT_MARKER } from './copy';

/** Undefined for an empty line, and for one torn by a crash: the next append starts a line of its own. */
export function parseJsonLine(line: string): unknown {
  try {
    return line ? reviveMessages(JSON.parse(line.trim())) : undefined;
  } catch {
    return /^(<{7}|={7}|>{7})/.test(line) ? CONFLICT_MARKER : undefined;
  }
}
