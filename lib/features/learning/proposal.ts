import { stringify } from 'yaml';
import { HOUR, iso, parseTime, timeProblem } from '@/lib/base/time';
import { parseYaml } from '@/lib/base/yaml/parse';
import {
  get,
  isNull,
  itemsOf,
  numberAt,
  textAt,
  textsAt,
  toData,
  wordAt,
  type YamlNode,
} from '@/lib/base/yaml/tree';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { derive, perFile } from '@/lib/brain/derive';
import { filesIn, syntaxDiagnostics, warning } from '@/lib/brain/documents';
import { normalizePath, splitPointer, stem } from '@/lib/brain/paths';
import { ABSENT, type FileEdit, type Plan } from '@/lib/brain/plan';
import type { Shelving } from '@/lib/brain/shelving';
import { unfiltered } from '@/lib/brain/unfiltered';
import type { SoulEntry } from '@/lib/contract/actions/learning';
import { Message, say, type Text } from '@/lib/contract/message';
import { reviveMessages, withMessages } from '@/lib/contract/stored-messages';
import type { ProposalStatus, ProposalSummary } from '@/lib/contract/views/learning';

const FOLDER = 'proposals';
const ARCHIVE = `${FOLDER}/archive`;
export const LIFETIME = 72 * HOUR;

/** Begins the id of a proposal that rests on transcripts. Its id is all that every listing of it has. */
export const MEASURED = 'measured';

export function isMeasured(id: string | undefined): boolean {
  return !!id?.startsWith(`${MEASURED}-`);
}

export interface Evidence {
  text: string;
  run?: string;
  step?: number;
  path?: string;
  line?: number;
}

export type NewEvidence = Omit<Evidence, 'text'> & { text: Text };

export interface ProposedSoulEntry extends SoulEntry {
  agent: string;
  session: string;
  contradicts?: string;
}

/** `content` is the whole new text, and `base` the text that it was made from. Both are masked. */
export interface ProposedEdit {
  content: string;
  base?: string;
  revision?: string;
}

export interface NewProposal {
  id: string;
  by: string;
  trigger: string;
  pattern: Text;
  observed?: Text;
  workflow?: string;
  evidence?: NewEvidence[];
  proposes: {
    type: string;
    file?: string;
    change?: Text;
    soul?: Omit<ProposedSoulEntry, 'contradicts'> & { contradicts?: Text };
  } & Partial<ProposedEdit>;
}

export function proposalFile(brain: Brain, proposal: NewProposal): FileEdit {
  const times = { created_at: iso(brain.now()), expires_at: iso(brain.now() + LIFETIME) };
  const document = withMessages({
    version: 1,
    proposal: { ...proposal, requires: 'human', ...times },
  });
  // JSON strings give back every byte of a file's text, whatever its indentation and line ends.
  const text = stringify(document, {
    lineWidth: 0,
    blockQuote: false,
    doubleQuotedAsJSON: true,
    defaultStringType: 'QUOTE_DOUBLE',
    defaultKeyType: 'PLAIN',
  });
  return { path: `${FOLDER}/${proposal.id}.yml`, text, privileged: true, copied: true };
}

function exactText(node: YamlNode | undefined): string | undefined {
  return node?.kind === 'scalar' && !isNull(node) ? node.text : undefined;
}

function readSoulEntry(node: YamlNode | undefined): ProposedSoulEntry | undefined {
  const field = (name: string) => textAt(node, name) ?? '';
  return (
    node && {
      agent: field('agent'),
      session: field('session'),
      kind: field('kind'),
      context: field('context'),
      description: field('description'),
      impact: field('impact'),
      contradicts: textAt(node, 'contradicts'),
    }
  );
}

function readDecision(node: YamlNode | undefined, word: string | undefined) {
  const status = (['approved', 'rejected', 'expired'] as const).find((name) =>
    word?.startsWith(name.slice(0, 4)),
  );
  const applied = (['edit', 'modified', 'todo', 'soul'] as const).find(
    (name) => name === wordAt(node, 'applied'),
  );
  const at = parseTime(textAt(node, 'at'), 'local');
  return (
    status && {
      status,
      applied,
      at,
      by: textAt(node, 'by'),
      note: textAt(node, 'note'),
      file: textAt(node, 'file'),
    }
  );
}

const parseProposal = perFile((file: BrainFile) => {
  const document = parseYaml(file.text);
  const node = get(document.root, 'proposal') ?? document.root;
  const proposes = get(node, 'proposes');
  const decision = get(document.root, 'decision');
  const named = textAt(proposes, 'file');
  const content = exactText(get(proposes, 'content'));
  const createdAt = parseTime(textAt(node, 'created_at'), 'local') ?? file.modifiedAt;
  const pattern = textAt(node, 'pattern');
  const diagnostics = syntaxDiagnostics(file, document);
  if (!pattern)
    diagnostics.push(
      warning('invalid_proposal', say('learning.no-pattern-add-one', { path: file.path })),
    );
  for (const key of ['created_at', 'expires_at']) {
    const problem = timeProblem(key, textAt(node, key));
    if (problem)
      diagnostics.push(warning('invalid_time', problem, file.path, get(node, key)?.line));
  }
  const expiry = textAt(node, 'expires_at');
  const edit: ProposedEdit | undefined =
    content === undefined
      ? undefined
      : { content, base: exactText(get(proposes, 'base')), revision: textAt(proposes, 'revision') };
  const soul = readSoulEntry(get(proposes, 'soul'));
  const kind: ProposalSummary['kind'] = soul ? 'soul' : edit && named ? 'edit' : 'prose';
  return {
    id: stem(file.path),
    kind,
    alias: textAt(node, 'id'),
    source: file,
    by: textAt(node, 'by'),
    trigger: textAt(node, 'trigger'),
    pattern: pattern ?? stem(file.path),
    observed: textAt(node, 'observed') ?? (textsAt(node, 'observed').join('; ') || undefined),
    workflow: textAt(node, 'workflow'),
    type: textAt(proposes, 'type') ?? 'change',
    target: named && (normalizePath(splitPointer(named).path) ?? named),
    change: textAt(proposes, 'change') ?? textAt(proposes),
    edit,
    soul,
    evidence: itemsOf(get(node, 'evidence')).map(({ node: item }): Evidence => ({
      text: textAt(item) ?? textAt(item, 'text') ?? '',
      run: textAt(item, 'run'),
      step: numberAt(item, 'step'),
      path: textAt(item, 'path'),
      line: numberAt(item, 'line'),
    })),
    createdAt,
    // One whose expiry cannot be read waits for a person, and is not archived on a guess.
    expiresAt:
      expiry === undefined ? createdAt + LIFETIME : (parseTime(expiry, 'local') ?? Infinity),
    decision: readDecision(decision, wordAt(decision, 'status') ?? wordAt(node, 'status')),
    archived: file.path.startsWith(`${ARCHIVE}/`),
    diagnostics,
  };
});

export type Proposal = ReturnType<typeof parseProposal>;

/** What listing a proposal needs, and deciding who sees it. A `Proposal` has all of it. */
export interface ListedProposal extends Pick<
  Proposal,
  'id' | 'alias' | 'kind' | 'pattern' | 'target' | 'change' | 'createdAt'
> {
  evidence: Omit<Evidence, 'text'>[];
  soul?: Pick<ProposedSoulEntry, 'agent' | 'session'>;
  decision?: Pick<NonNullable<Proposal['decision']>, 'status' | 'at' | 'file'>;
}

function summarise([file]: (BrainFile | undefined)[]): ListedProposal | undefined {
  const proposal = file && parseProposal(file);
  if (!proposal || (!proposal.decision && !proposal.archived)) return undefined;
  const { id, alias, kind, pattern, target, change, createdAt, evidence, soul, decision } =
    proposal;
  return {
    ...{ id, alias, kind, pattern, target, change, createdAt },
    evidence: evidence.map(({ run, step, path }) => ({ run, step, path })),
    soul: soul && { agent: soul.agent, session: soul.session },
    decision: decision && { status: decision.status, at: decision.at, file: decision.file },
  };
}

const newestFirst = (a: ListedProposal, b: ListedProposal) => b.createdAt - a.createdAt;

function shelvingOf(folder: string): Shelving<ListedProposal> {
  return { folder, endings: ['.yml'], timeOf: ({ createdAt }) => createdAt, summarise };
}

const [current, archive] = [shelvingOf(FOLDER), shelvingOf(ARCHIVE)];

export const proposalShelvings = [current, archive];

/** Newest first. A proposal goes by its file's name, and one in the archive gives way to a namesake. */
const unsettledOf = derive((brain) => {
  const all = [...filesIn(brain, ARCHIVE), ...filesIn(brain, FOLDER)]
    .map((file) => parseProposal(file))
    .filter(({ id, archived }) => !archived || !brain.settled(current).get(id));
  const distinct = new Map(all.map((proposal) => [proposal.id, proposal]));
  return new Map([...distinct].sort(([, a], [, b]) => newestFirst(a, b)));
});

const settledOf = derive((brain) => {
  const decided = brain.settled(current);
  const archived = [...brain.settled(archive).all].filter(({ id }) => !decided.get(id));
  return [...decided.all, ...archived].sort(newestFirst);
});

/** Newest first, the archive included. */
export const listedProposalsOf = derive((brain) => {
  const unsettled = unsettledOf(brain);
  const settled = settledOf(brain).filter(({ id }) => !unsettled.has(id));
  return [...unsettled.values(), ...settled].sort(newestFirst);
});

function shelfOf(brain: Brain, id: string): Shelving<ListedProposal> | undefined {
  return proposalShelvings.find((shelf) => brain.settled(shelf).get(id));
}

export function hasProposal(brain: Brain, id: string): boolean {
  return unsettledOf(brain).has(id) || !!shelfOf(brain, id);
}

export function proposalById(brain: Brain, id: string): Proposal | undefined {
  const unsettled = unsettledOf(brain).get(id);
  const shelf = unsettled ? undefined : shelfOf(brain, id);
  const file = shelf && brain.file(`${shelf.folder}/${id}.yml`);
  return unsettled ?? (file && parseProposal(file));
}

function messagesIn(value: unknown): Message[] {
  if (value instanceof Message) return [value];
  return typeof value === 'object' && value ? Object.values(value).flatMap(messagesIn) : [];
}

const messagesOf = perFile((file) => {
  const { root } = parseYaml(file.text);
  const messages = get(root, 'messages') ? messagesIn(reviveMessages(toData(root))) : [];
  return new Map(messages.map((message) => [String(message), message]));
});

/**
 * A text of a proposal as a message, if Cosmos wrote it. Rules and masks work on the English, so
 * this comes last: a text that they changed matches no message, and stays as they left it.
 */
export function proposalWords(brain: Brain, id: string, english: string): Text {
  const source = proposalById(unfiltered(brain), id)?.source;
  return (source && messagesOf(source).get(english)) ?? english;
}

/** A settled proposal was decided, or else archived. */
export function listedStatus(brain: Brain, listed: ListedProposal | Proposal): ProposalStatus {
  return 'source' in listed
    ? proposalStatus(brain, listed)
    : (listed.decision?.status ?? 'expired');
}

export function proposalStatus(
  brain: Brain,
  { decision, archived, expiresAt, edit, target }: Proposal,
): ProposalStatus {
  if (decision) return decision.status;
  if (archived || brain.isPast(expiresAt)) return 'expired';
  const moved =
    target && edit?.revision && edit.revision !== (brain.file(target)?.revision ?? ABSENT);
  return moved ? 'stale' : 'pending';
}

export const undecidedOf = derive((brain) =>
  [...unsettledOf(brain).values()].filter(({ decision, archived }) => !decision && !archived),
);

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
      const edits: FileEdit[] = [
        {
          path: `${ARCHIVE}/${name}.yml`,
          text: source.text,
          encoding: source.encoding,
          privileged: true,
        },
        { path: source.path, text: null, privileged: true },
      ];
      return { summary: say('learning.archived', { id }), edits };
    });
}
