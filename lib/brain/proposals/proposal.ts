import { stringify } from 'yaml';
import { keepLineEnds } from '@/lib/base/merge/diff';
import { mergeTexts } from '@/lib/base/merge/merge';
import { maskText, unmask } from '@/lib/base/secrets/mask';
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
import type { SoulEntry } from '@/lib/contract/actions/learning';
import type { RuleDraft } from '@/lib/contract/actions/rules';
import { say, type Text } from '@/lib/contract/message';
import { withMessages } from '@/lib/contract/stored-messages';
import type { ProposalStatus, ProposalSummary } from '@/lib/contract/views/learning';
import type { Brain, BrainFile } from '../brain';
import { perFile } from '../derive';
import { syntaxDiagnostics, warning } from '../documents';
import { normalizePath, splitPointer, stem } from '../paths';
import { ABSENT, recordEdit, type FileEdit } from '../plan';

export const PROPOSALS_FOLDER = 'proposals';
export const ARCHIVE = `${PROPOSALS_FOLDER}/archive`;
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
    rule?: RuleDraft;
    /** The id of a rule. */
    removes?: string;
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
  return recordEdit(`${PROPOSALS_FOLDER}/${proposal.id}.yml`, text);
}

function exactText(node: YamlNode | undefined): string | undefined {
  return node?.kind === 'scalar' && !isNull(node) ? node.text : undefined;
}

function readSoulEntry(node: YamlNode | undefined): ProposedSoulEntry | undefined {
  if (!node) return undefined;
  const field = (name: string) => textAt(node, name) ?? '';
  return {
    agent: field('agent'),
    session: field('session'),
    kind: field('kind'),
    context: field('context'),
    description: field('description'),
    impact: field('impact'),
    contradicts: textAt(node, 'contradicts'),
  };
}

function readRule(node: YamlNode | undefined): RuleDraft | undefined {
  const [text, project, agent, brokenBy, brokenByEdit] = [
    'text',
    'project',
    'agent',
    'brokenBy',
    'brokenByEdit',
  ].map((name) => textAt(node, name));
  return text ? { text, project, agent, brokenBy, brokenByEdit } : undefined;
}

function readDecision(node: YamlNode | undefined, word: string | undefined) {
  const status = (['approved', 'rejected', 'expired'] as const).find((name) =>
    word?.startsWith(name.slice(0, 4)),
  );
  const applied = (['edit', 'modified', 'todo', 'soul'] as const).find(
    (name) => name === wordAt(node, 'applied'),
  );
  const at = parseTime(textAt(node, 'at'), 'local');
  const [by, note, file] = ['by', 'note', 'file'].map((key) => textAt(node, key));
  return status && { status, applied, at, by, note, file };
}

export const parseProposal = perFile((file: BrainFile) => {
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
      warning('invalid_proposal', say('learning.pattern-missing', { path: file.path })),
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
  const [rule, removesRule] = [readRule(get(proposes, 'rule')), textAt(proposes, 'removes')];
  const isExact = rule || removesRule || textAt(proposes, 'type') === 'rule' || (edit && named);
  const kind: ProposalSummary['kind'] = soul ? 'soul' : isExact ? 'edit' : 'prose';
  return {
    id: stem(file.path),
    kind,
    alias: textAt(node, 'id'),
    source: file,
    fileRevision: file.revision,
    /** The codes and values of the texts that Cosmos wrote, by their dotted paths. */
    messages: Object(toData(get(document.root, 'messages'))) as Record<string, unknown>,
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
    rule,
    removesRule,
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

/** A proposal without its long texts. Its row holds this, so a list opens no file. */
export type ProposalOutline = Omit<
  Proposal,
  'source' | 'diagnostics' | 'observed' | 'edit' | 'evidence'
> & { edit?: { revision?: string }; evidence: Omit<Evidence, 'text'>[] };

export function proposalStatus(
  brain: Brain,
  { decision, archived, expiresAt, edit, target }: ProposalOutline,
): ProposalStatus {
  if (decision) return decision.status;
  if (archived || brain.isPast(expiresAt)) return 'expired';
  const moved =
    target && edit?.revision && edit.revision !== (brain.file(target)?.revision ?? ABSENT);
  return moved ? 'stale' : 'pending';
}

/** The target's text with the proposal's edit, carried over later edits. Undefined if they clash. */
export function proposedText(brain: Brain, proposal: Proposal): string | undefined {
  const { edit, target = '' } = proposal;
  const file = brain.file(target);
  const current = file?.text ?? '';
  let text = edit?.content;
  // Earlier versions misread a file with stray bytes, so only the lines that a proposal changes apply.
  if (edit && (proposalStatus(brain, proposal) === 'stale' || file?.encoding.damage)) {
    text =
      file && edit.base !== undefined
        ? mergeTexts(edit.base, edit.content, maskText(current))
        : undefined;
  }
  return text === undefined ? undefined : keepLineEnds(current, unmask(text, current));
}
