import { claimFilesWithWords } from '@/lib/access/hidden-claims';
import { knownAgents } from '@/lib/access/names';
import { seenProposals } from '@/lib/access/records/seen-proposals';
import { runsWithWords, seenRun, seenRuns } from '@/lib/access/records/seen-runs';
import type { Reader } from '@/lib/access/viewer';
import { uniqueBy } from '@/lib/base/lists';
import { maskText } from '@/lib/base/secrets/mask';
import { stem } from '@/lib/brain/paths';
import { matching } from '@/lib/brain/selected-list';
import { say } from '@/lib/contract/message';
import type { SearchResult } from '@/lib/contract/views/search';
import type { LooseRecord } from './corpus';
import { openFile } from './files';

const MOST_OF_A_KIND = 50;

function recordOf(
  kind: SearchResult['kind'],
  id: string,
  title: string,
  text: string,
): LooseRecord {
  const described = { kind, id, title, path: null };
  return { described, passage: { text }, text: `${id} ${title} ${text}` };
}

/** Claims are too many for the index of words, so the store finds the likeliest. */
export function claimRecords(reader: Reader, words: string[]): LooseRecord[] {
  return claimFilesWithWords(reader, words, MOST_OF_A_KIND).flatMap(({ path, text }) => {
    const opened = openFile(reader, path, 0);
    return opened ? { ...opened, name: stem(path), text: `${path} ${maskText(text)}` } : [];
  });
}

/** A fork finds the kernel agents that it can invoke by name and description, having no file of theirs. */
export function coreRecords(reader: Reader): LooseRecord[] {
  if (reader.viewer.role !== 'fork') return [];
  return knownAgents(reader)
    .filter(({ zone }) => zone === 'kernel')
    .map(({ id, description }) => ({ ...recordOf('agent', id, id, description), name: id }));
}

/** The index holds what was typed for a run. Its workflow's title is matched in the newest alone. */
export function runRecords(reader: Reader, words: string[]): LooseRecord[] {
  const found = [seenRuns(reader), runsWithWords(reader, words)].flatMap((runs) =>
    runs.slice(0, MOST_OF_A_KIND),
  );
  return uniqueBy(found, (run) => run.id).map(
    ({ id, workflow, outcome = 'running', startedAt: time }) => {
      const excerpt = say('search.run', { workflow, outcome });
      const title = seenRun(reader, id)?.title ?? workflow;
      return { ...recordOf('run', id, title, String(excerpt)), time, excerpt };
    },
  );
}

export function proposalRecords(reader: Reader, words: string[]): LooseRecord[] {
  return seenProposals(reader, matching('words', words, 'createdAt DESC, id'))
    .slice(0, MOST_OF_A_KIND)
    .map(({ id, pattern, title, change, target }) => {
      const record = recordOf('proposal', id, pattern, change ?? target ?? '');
      return { ...record, described: { ...record.described, title } };
    });
}
