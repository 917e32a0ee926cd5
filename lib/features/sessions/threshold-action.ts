import type { WriteContext } from '@/lib/access/viewer';
import { editFrontMatter } from '@/lib/base/markdown/edit-front-matter';
import { removeAt, setSource } from '@/lib/base/yaml/edit';
import type { Brain } from '@/lib/brain/brain';
import type { FileEdit, Plan } from '@/lib/brain/plan';
import { Refusal } from '@/lib/contract/errors';
import type { ActionOf } from '@/lib/contract/write';
import { FOOTPRINT_FILE } from './threshold';
import { visibleSession } from './visibility';

const NEW_FOOTPRINT_FILE = `---
version: 1
---

# Session footprint

The share of the context window that a session may load at boot before Cosmos warns.
`;

export function editThresholds(brain: Brain, edit: (yaml: string) => string): FileEdit {
  return {
    path: FOOTPRINT_FILE,
    text: editFrontMatter(brain.file(FOOTPRINT_FILE)?.text ?? NEW_FOOTPRINT_FILE, edit),
  };
}

export function planFootprint(
  { brain, viewer }: WriteContext,
  action: ActionOf<'footprint.set'>,
): Plan {
  const { session, percent, contextWindow } = action;
  if (percent === undefined && contextWindow === undefined)
    throw new Refusal('invalid', 'Give a percent or a contextWindow.');
  const key = session ? ['sessions', visibleSession(brain, viewer, session).id] : ['warn_percent'];
  const edit = editThresholds(brain, (yaml) => {
    const sized = contextWindow ? setSource(yaml, ['context_window'], String(contextWindow)) : yaml;
    if (percent === undefined) return sized;
    return percent === null ? removeAt(sized, key) : setSource(sized, key, String(percent));
  });
  const subject = `the threshold of ${session ?? 'every session'}`;
  let summary = percent ? `Set ${subject} to ${percent}%` : `Removed ${subject}`;
  if (percent === undefined)
    summary = `Set the context window to ${contextWindow?.toLocaleString('en')} tokens`;
  return { summary, edits: [edit] };
}
