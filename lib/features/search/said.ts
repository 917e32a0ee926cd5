import { keptWords } from '@/lib/access/kept-words';
import { seenRun } from '@/lib/access/records/seen-runs';
import { seenSaid } from '@/lib/access/records/seen-said';
import { REDACTED } from '@/lib/access/redaction';
import type { Reader } from '@/lib/access/viewer';
import { iso } from '@/lib/base/time';
import { isSameProject } from '@/lib/brain/paths';
import type { Conversation, Said } from '@/lib/brain/said';
import { ROWS_PER_DOCUMENT, type WordRows } from '@/lib/brain/word-index';
import { say } from '@/lib/contract/message';
import { documentOf } from './candidates';
import type { Corpus, Opened } from './corpus';
import type { Filter } from './filter';

/** Of a word that is said all the time, the latest uses say enough. */
const MOST_ROWS = 3000;

/** A session that named no project is of the one whose folder it worked in. */
function isOfProject({ project, place }: Conversation, asked: string): boolean {
  const name = project ?? place?.split(/[\\/]/).at(-1);
  return name !== undefined && isSameProject(name, asked);
}

/** The rows that pass the filter. They are capped only afterwards, so that old ones are not lost. */
function filteredRows(said: Said, kept: ReadonlyMap<number, Conversation>, filter: Filter) {
  const { from = 0, to = Number.MAX_SAFE_INTEGER } = filter;
  const ranges = new Map<number, [number, number]>();
  function passes(row: number): boolean {
    const document = documentOf(row);
    const found = kept.get(document);
    if (!found) return false;
    if (found.firstAt >= from && found.lastAt < to) return true;
    const [first, end] = ranges.get(document) ?? said.passagesBetween(document, from, to);
    ranges.set(document, [first, end]);
    return row % ROWS_PER_DOCUMENT >= first && row % ROWS_PER_DOCUMENT < end;
  }
  const rows: WordRows = {
    words: (kind, ids) => said.rows.words(kind, ids),
    match(kind, expression, most) {
      const latest = said.rows.match(kind, expression, most);
      const isCut = latest.length === most && !latest.every(passes);
      const rows = (isCut ? said.rows.match(kind, expression, -1) : latest).filter(passes);
      return most < 0 ? rows : rows.slice(0, most);
    },
  };
  return { rows, passes };
}

function titleOf(reader: Reader, { kind, id, title, topic, project }: Conversation) {
  if (kind === 'run') return seenRun(reader, id)?.title;
  return keptWords(reader.brain, title ?? topic ?? project ?? '') || say('live.untitled-session');
}

function open(reader: Reader, said: Said, found: Conversation, number: number): Opened | undefined {
  const { document, kind, id, project } = found;
  const [passage, title] = [said.passage(document, number), titleOf(reader, found)];
  if (!passage || title === undefined) return undefined;
  const { turn, speaker, text, answers } = passage;
  const prompt = answers === null ? undefined : open(reader, said, found, answers);
  return {
    described: { kind, id, title, path: null, project, at: iso(passage.at), speaker, turn },
    passage: { text },
    isRefolded: [text, String(title), prompt?.passage.text].some((each) =>
      each?.includes(REDACTED),
    ),
    prompt,
  };
}

/** What was said in sessions and jobs, for those who may find it. */
export function saidCorpora(reader: Reader, patienceMs: number, filter: Filter) {
  const said = seenSaid(reader);
  const progress = said.catchUp(patienceMs);
  const { kind, project, from = -Infinity, to = Infinity } = filter;
  const kept = new Map<number, Conversation & { time: number }>();
  let passages = 0;
  for (const each of said.conversations().values()) {
    if ((kind ?? each.kind) !== each.kind || each.lastAt < from || each.firstAt >= to) continue;
    if (project !== undefined && !isOfProject(each, project)) continue;
    kept.set(each.document, { ...each, time: each.lastAt });
    passages += each.passages;
  }
  const corpus: Corpus = {
    ...filteredRows(said, kept, filter),
    vectors: 'sessions',
    documents: kept.size,
    passages,
    most: MOST_ROWS,
    find: (document) => kept.get(document),
    open(document, number) {
      const found = kept.get(document);
      return found && open(reader, said, found, number);
    },
  };
  return { progress, corpora: kept.size > 0 ? [corpus] : [] };
}
