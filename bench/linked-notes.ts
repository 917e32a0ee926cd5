import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { seeded } from './brain';

const SYLLABLES = 'ba ce di fo gu ha je ki lo mu na pe ri so tu va we xi yo zu'.split(' ');
const VOCABULARY = 20_000;
const NOTES_PER_FOLDER = 50;

/** The word of that rank, the commonest first. */
export function wordAt(rank: number): string {
  const digits = [...(rank + SYLLABLES.length ** 2).toString(SYLLABLES.length)].reverse();
  return digits.map((digit) => SYLLABLES[parseInt(digit, SYLLABLES.length)]).join('');
}

export const notePath = (index: number) =>
  `wiki/topic-${Math.floor(index / NOTES_PER_FOLDER)}/note-${index}.md`;

/** Notes of 300 words that follow Zipf's law. Each links to the next, and to three more at random. */
export function addLinkedNotes(dir: string, count: number): void {
  const random = seeded(count);
  const other = () => Math.floor(random() * count);
  const prose = () =>
    Array.from({ length: 100 }, () => wordAt(Math.floor(VOCABULARY ** random()) - 1)).join(' ');
  for (let index = 0; index < count; index++) {
    const path = join(dir, notePath(index));
    const paragraphs = [
      `# Note ${index}`,
      `[Next](../../${notePath((index + 1) % count)}) ${prose()}`,
      '## Detail',
      `${prose()} [[note-${other()}]] and [[note-${other()}]]`,
      '## Sources',
      `${prose()} \`${notePath(other())}\``,
    ];
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `${paragraphs.join('\n\n')}\n`);
  }
}
