import { iso } from '@/lib/base/time';
import { addItem } from '@/lib/base/yaml/edit';
import { spell } from '@/lib/base/yaml/spell';
import type { Brain } from '@/lib/brain/brain';
import { yamlFile } from '@/lib/brain/documents';
import { recordEdit, type FileEdit } from '@/lib/brain/plan';
import type { Viewer, WriteContext } from '../viewer';
import { wholeOf } from '../whole';

const BACT_FOLDER = 'progression/bact';

function bactName({ id }: Viewer): string {
  return `${BACT_FOLDER}/${id.replace(':', '-')}`;
}

/** The viewer's own file. No function here takes another user's name. */
export function bactFile(brain: Brain, viewer: Viewer) {
  return viewer.human ? yamlFile(wholeOf(brain), bactName(viewer)) : undefined;
}

type Learned = Record<'type' | 'pattern' | 'applied_to', string> &
  Partial<Record<'proposal' | 'workflow' | 'rule', string | null>>;

/** The viewer's file, with one more entry. */
export function bactEntry({ brain, viewer }: WriteContext, learned: Learned): FileEdit {
  const file = bactFile(brain, viewer);
  const fields = { date: iso(brain.now()), ...learned, approved_by: viewer.id, outcome: null };
  const entry = `{ ${Object.entries(fields)
    .map(([key, value]) => `${key}: ${spell(value)}`)
    .join(', ')} }`;
  // In English: the text of a file.
  const text = addItem(file?.text ?? 'version: 1\nentries:\n', ['entries'], entry);
  return recordEdit(file?.path ?? `${bactName(viewer)}.yml`, text);
}
