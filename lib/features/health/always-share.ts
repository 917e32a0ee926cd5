import type { Viewpoint } from '@/lib/access/viewer';
import { sumSizes } from '@/lib/base/footprint/count-once';
import { deriveUnfiltered, unfiltered } from '@/lib/brain/unfiltered';
import { resolveSession, type Simulation } from '@/lib/features/sessions/resolve';
import { visibleSession } from '@/lib/features/sessions/visibility';
import { fileScansOf } from './file-scan';

const markedFilesOf = deriveUnfiltered(
  (brain) =>
    new Set(
      fileScansOf(brain)
        .filter(({ alwaysLines }) => alwaysLines > 0)
        .map(({ path }) => brain.file(path)?.realPath),
    ),
);

/** The lines that a manifest loads, and how many of them are in files marked `context_tier: always`. */
export function alwaysShareOf({ brain, viewer }: Viewpoint, id: string, simulation: Simulation) {
  const whole = unfiltered(brain);
  const { entries, total } = resolveSession(whole, visibleSession(whole, viewer, id), simulation);
  const marked = entries.filter(({ file }) => file && markedFilesOf(brain).has(file.realPath));
  return { lines: total.lines, always: sumSizes(marked.map(({ size }) => size)).lines };
}
