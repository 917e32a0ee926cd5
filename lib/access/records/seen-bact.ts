import type { Brain } from '@/lib/brain/brain';
import { yamlFile } from '@/lib/brain/documents';
import type { Viewer } from '../viewer';
import { wholeOf } from '../whole';

export const BACT_FOLDER = 'progression/bact';

export function bactName({ id }: Viewer): string {
  return `${BACT_FOLDER}/${id.replace(':', '-')}`;
}

/** The viewer's own file. No function here takes another user's name. */
export function bactFile(brain: Brain, viewer: Viewer) {
  return viewer.human ? yamlFile(wholeOf(brain), bactName(viewer)) : undefined;
}
