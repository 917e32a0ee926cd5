import type { Viewpoint } from '@/lib/access/viewer';
import { CONSTITUTION } from '@/lib/brain/layer0';
import { joined, say } from '@/lib/contract/message';
import type { Observation } from './observation';
import { alwaysLinesOf, seenAlwaysFiles } from './seen-health';

export const ALWAYS_TARGET = 1500;
export const ALWAYS_LIMIT = 2000;

const NAMED_FILES = 3;

export function alwaysFindings({ brain, viewer }: Viewpoint): Observation[] {
  const lines = alwaysLinesOf(brain);
  if (lines < ALWAYS_TARGET) return [];
  const fails = lines > ALWAYS_LIMIT;
  const { files: known, hiddenLines: hidden } = seenAlwaysFiles({ brain, viewer });
  // Where the hidden files pass the bound by themselves, nothing that a fork does can mend it.
  if (viewer.role === 'fork' && (fails ? hidden > ALWAYS_LIMIT : hidden >= ALWAYS_TARGET))
    return [];
  const largest = known
    .filter(({ path }) => path !== CONSTITUTION)
    .slice(0, NAMED_FILES)
    .map((file) => say('health.file-and-lines', { path: file.path, lines: file.lines }));
  return [
    {
      code: 'always_loaded',
      severity: fails ? 'error' : 'warning',
      message: fails
        ? say('health.always-over-limit', { lines, limit: ALWAYS_LIMIT })
        : say('health.always-over-target', { lines, target: ALWAYS_TARGET }),
      size: lines,
      onDisk: {
        text:
          largest.length > 0
            ? say('health.always-remedy-largest', { largest: joined(largest, ', ') })
            : say('health.always-remedy-constitution'),
      },
    },
  ];
}
