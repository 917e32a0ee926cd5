import type { Planner } from '@/lib/access/feature';
import { editFrontMatter } from '@/lib/base/markdown/edit-front-matter';
import { parseTables } from '@/lib/base/markdown/tables';
import { removeAt, setSource } from '@/lib/base/yaml/edit';
import { get, keysOf } from '@/lib/base/yaml/tree';
import type { Brain } from '@/lib/brain/brain';
import { documentOf } from '@/lib/brain/documents';
import { overlay } from '@/lib/brain/overlay';
import { NO_CHANGE, type FileEdit } from '@/lib/brain/plan';
import { say } from '@/lib/contract/message';
import { invalid } from '@/lib/contract/refusals';
import { FOOTPRINT_FILE, footprintSettingsOf, sessionInCell } from './threshold';
import { visibleSession } from './visibility';

// In English: the text of a file.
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

/** Removes a session's own threshold, be it a key in the front matter or a row of a table. */
export function withoutThreshold(brain: Brain, id: string): FileEdit[] {
  const file = brain.file(FOOTPRINT_FILE);
  if (!file || !footprintSettingsOf(brain).sessions.get(id.toLowerCase())) return [];
  const isIt = (name: string) => name.toLowerCase() === id.toLowerCase();
  const rows = parseTables(file.text)
    .flat()
    .filter(({ cells: [name = ''] }) => isIt(sessionInCell(name)))
    .map(({ line }) => line);
  const untabled = file.text
    .split('\n')
    .filter((_, index) => !rows.includes(index + 1))
    .join('\n');
  const text = [...keysOf(get(documentOf(file).root, 'sessions')).keys()]
    .filter(isIt)
    .reduce(
      (edited, key) => editFrontMatter(edited, (yaml) => removeAt(yaml, ['sessions', key])),
      untabled,
    );
  return [{ path: FOOTPRINT_FILE, text }];
}

export const planFootprint: Planner<'footprint.set'> = ({ brain, viewer }, action) => {
  const { session, percent, contextWindow } = action;
  if (percent === undefined && contextWindow === undefined)
    throw invalid('sessions.threshold-value-required');
  const key = session ? ['sessions', visibleSession(brain, viewer, session).id] : ['warn_percent'];
  const edit = editThresholds(brain, (yaml) => {
    const sized = contextWindow ? setSource(yaml, ['context_window'], String(contextWindow)) : yaml;
    if (percent === undefined) return sized;
    return percent === null ? removeAt(sized, key) : setSource(sized, key, String(percent));
  });
  const named = session ?? say('sessions.every-session');
  let summary = percent
    ? say('sessions.threshold-set', { session: named, percent })
    : say('sessions.threshold-removed', { session: named });
  if (percent === undefined) summary = say('sessions.window-set', { contextWindow });
  if (percent !== null) return { summary, edits: [edit] };
  // With no file there is nothing to remove, and none is made.
  if (!brain.file(FOOTPRINT_FILE) && !contextWindow) return NO_CHANGE;
  const [untabled] = session ? withoutThreshold(overlay(brain, [edit]), session) : [];
  return { summary, edits: [untabled ?? edit] };
};
