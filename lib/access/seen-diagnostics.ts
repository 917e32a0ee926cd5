import type { Brain, BrainFile } from '@/lib/brain/brain';
import { deriveEach } from '@/lib/brain/derive';
import type { Diagnostic } from '@/lib/contract/common';
import { say } from '@/lib/contract/message';
import { hiddenLines } from './folding';
import { seesPath } from './hidden-claims';
import { perViewer } from './per-viewer';
import { mentionsHidden } from './redaction';
import type { Viewpoint } from './viewer';
import { wholeOf } from './whole';

const IN_LOCKED_BLOCK = say('access.mistake-in-locked-block');

const hiddenLinesFor = perViewer(({ brain, viewer }) =>
  deriveEach((file: BrainFile) => hiddenLines(brain, viewer, file.path, file.text)),
);

/** Whether a diagnostic is about a line that the viewer sees only as a locked block. */
export function isInLockedBlock(
  viewpoint: Viewpoint,
  { path, line }: Diagnostic,
  edited?: BrainFile,
): boolean {
  const file = edited ?? wholeOf(viewpoint.brain).file(path ?? '');
  return !!file && !!line && hiddenLinesFor(viewpoint)(file).has(line);
}

/**
 * Those about files that the viewer may read, and that tell nothing hidden. `edited` is a file's
 * next version, when the diagnostics are about that.
 */
export function visibleDiagnostics<T extends Diagnostic>(
  viewpoint: Viewpoint,
  diagnostics: readonly T[],
  edited?: BrainFile,
): T[] {
  const { brain, viewer } = viewpoint;
  return diagnostics.flatMap((diagnostic) => {
    const { code, severity, message, path } = diagnostic;
    // A halt stops everyone, so everyone is told which file to restore.
    if (code === 'halted') return diagnostic;
    if (path !== undefined && !seesPath(viewpoint, path)) return [];
    if (viewer.role !== 'fork') return diagnostic;

    const inLockedBlock = isInLockedBlock(viewpoint, diagnostic, edited);
    if (!inLockedBlock && !mentionsHidden(brain, viewer, message)) return diagnostic;
    // An error has an effect that the fork sees, such as a workflow that does not run.
    return inLockedBlock && severity === 'error' ? { ...diagnostic, message: IN_LOCKED_BLOCK } : [];
  });
}

/** Runs checks on the whole brain, and gives the viewer the findings that they may see. */
export function seenDiagnostics<T extends Diagnostic>(
  viewpoint: Viewpoint,
  check: (whole: Brain) => readonly T[],
): T[] {
  return visibleDiagnostics(viewpoint, check(wholeOf(viewpoint.brain)));
}
