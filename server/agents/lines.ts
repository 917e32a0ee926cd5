import { parseJson } from '@/lib/base/json/parse';
import type { Opening } from './agent-program';

const LONGEST_SHOWN = 64 * 1024;
/** A line holds a whole tool result. One longer than this is no event that Cosmos needs. */
const LONGEST_EVENT = 16 * 1024 * 1024;

/** Shows output by whole lines, so that nothing can cut a credential in two and hide it from the mask. */
export function byLines({ emit }: Pick<Opening, 'emit'>) {
  let pending = '';
  return (text: string) => {
    pending += text;
    const lineEnd = Math.max(pending.lastIndexOf('\n'), pending.lastIndexOf('\r')) + 1;
    const end = pending.length > LONGEST_SHOWN ? lineEnd || pending.length : lineEnd;
    if (end > 0) emit({ type: 'progress', text: pending.slice(0, end) });
    pending = pending.slice(end);
  };
}

/** Reads a stream that has one event on each line. `json` is undefined for a line that is not JSON. */
export function lineReader(take: (line: string, json: unknown) => void): (text: string) => void {
  let line = '';
  let isTooLong = false;
  return (text) => {
    for (const [index, piece] of text.split('\n').entries()) {
      if (index > 0) {
        const whole = line;
        [line, isTooLong] = ['', false];
        if (whole) take(whole, parseJson(whole));
      }
      isTooLong ||= line.length + piece.length > LONGEST_EVENT;
      line = isTooLong ? '' : line + piece;
    }
  };
}
