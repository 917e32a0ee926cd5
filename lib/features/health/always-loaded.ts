import { accessTo } from '@/lib/access/policy';
import type { Viewpoint } from '@/lib/access/viewer';
import { CONSTITUTION } from '@/lib/brain/layer0';
import { deriveUnfiltered } from '@/lib/brain/unfiltered';
import { fileScansOf } from './file-scan';
import type { Observation } from './observation';

export const ALWAYS_TARGET = 1500;
export const ALWAYS_LIMIT = 2000;

const NAMED_FILES = 3;

/** Largest first. */
export const alwaysFilesOf = deriveUnfiltered((brain) =>
  fileScansOf(brain)
    .flatMap(({ path, alwaysLines: lines }) => (lines > 0 ? [{ path, lines }] : []))
    .sort((a, b) => b.lines - a.lines),
);

export const sumLines = (files: readonly { lines: number }[]) =>
  files.reduce((sum, { lines }) => sum + lines, 0);

export const alwaysLinesOf = deriveUnfiltered((brain) => sumLines(alwaysFilesOf(brain)));

const figure = (count: number) => count.toLocaleString('en');

export function alwaysFindings({ brain, viewer }: Viewpoint): Observation[] {
  const lines = alwaysLinesOf(brain);
  if (lines < ALWAYS_TARGET) return [];
  const fails = lines > ALWAYS_LIMIT;
  const known = alwaysFilesOf(brain).filter(({ path }) => accessTo(brain, viewer, path) !== 'none');
  // Where the hidden files pass the bound by themselves, nothing that a fork does can mend it.
  const hidden = lines - sumLines(known);
  if (viewer.role === 'fork' && (fails ? hidden > ALWAYS_LIMIT : hidden >= ALWAYS_TARGET))
    return [];
  const largest = known
    .filter(({ path }) => path !== CONSTITUTION)
    .slice(0, NAMED_FILES)
    .map((file) => `${file.path} (${figure(file.lines)})`)
    .join(', ');
  return [
    {
      code: 'always_loaded',
      severity: fails ? 'error' : 'warning',
      message: fails
        ? `${figure(lines)} lines are marked to load in every session, past the limit of ${figure(ALWAYS_LIMIT)}.`
        : `${figure(lines)} lines are marked to load in every session, past the target of ${figure(ALWAYS_TARGET)}.`,
      size: lines,
      onDisk: {
        text: largest
          ? `Move the detail of the largest files into files without "context_tier: always", or take that line out of their front matter: ${largest}.`
          : 'Move the detail of the constitution into a file without "context_tier: always".',
      },
    },
  ];
}
