function quoted(word: string): string {
  return /^[\p{L}\p{N}_./:@-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** For a POSIX shell. */
export const commandLine = (...words: string[]) => words.map(quoted).join(' ');
