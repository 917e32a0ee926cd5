import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { Refusal } from '@/lib/contract/errors';

// All in English: it is about a flag, on the console.

export type CommandLine = [program: string, ...args: string[]];

/** A backslash escapes only a quote or a space, so that a Windows path needs no doubling. */
const PIECE = /(\s+)|'([^']*)'|"((?:\\"|[^"])*)"|\\(["' ])|([^"'])|(.)/gs;

/** Splits on spaces outside quotes. Nothing is expanded: `$`, `;`, `|` and `*` are plain text. */
export function splitCommand(text: string): CommandLine {
  const words: string[] = [];
  let word: string | undefined;
  for (const [, space, single, double, escaped, plain, unclosed] of `${text}\n`.matchAll(PIECE)) {
    if (unclosed) throw new Refusal('invalid', `A ${unclosed} is never closed. Close it.`);
    if (space) {
      if (word !== undefined) words.push(word);
      word = undefined;
    } else {
      word = (word ?? '') + (single ?? double?.replaceAll('\\"', '"') ?? escaped ?? plain);
    }
  }
  const [program, ...args] = words;
  if (!program) throw new Refusal('invalid', 'Name a command, such as "claude -p".');
  return [program, ...args];
}

/** A script that is named from the server's folder, as in "node ./work.js", is not in the work tree. */
export function anchored([program, ...args]: CommandLine): CommandLine {
  const isFile = (word: string) => existsSync(word) && statSync(word).isFile();
  return [
    /[/\\]/.test(program) ? path.resolve(program) : program,
    ...args.map((word) => (/^\.\.?[/\\]/.test(word) && isFile(word) ? path.resolve(word) : word)),
  ];
}
