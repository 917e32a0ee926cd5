import type { Brain } from '@/lib/brain/brain';
import type { FileEdit, Plan } from '@/lib/brain/plan';
import { ARCHIVE } from '@/lib/brain/proposals/proposal';
import { undecidedOf } from '@/lib/brain/proposals/proposal-kind';
import { say } from '@/lib/contract/message';

/** Moves each expired proposal to the archive, byte for byte. */
export function planArchive(brain: Brain): Plan[] {
  return undecidedOf(brain)
    .filter(
      ({ expiresAt, source }) =>
        expiresAt <= brain.now() && !source.problem && source.path === source.realPath,
    )
    .filter(() => brain.resolve(ARCHIVE) === ARCHIVE)
    .map(({ id, source }) => {
      const name = brain.file(`${ARCHIVE}/${id}.yml`) ? `${id}-${source.revision}` : id;
      const { path, text, encoding } = source;
      const edits: FileEdit[] = [
        { path: `${ARCHIVE}/${name}.yml`, text, encoding, privileged: true },
        { path, text: null, privileged: true },
      ];
      return { summary: say('learning.archived', { id }), edits };
    });
}
