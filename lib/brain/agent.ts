import {
  INVISIBLE,
  parseFrontMatter,
  proseLines,
  type FrontMatter,
} from '@/lib/base/markdown/markdown';
import { memoize } from '@/lib/base/memoize';
import { truncate } from '@/lib/base/text/lines';
import { misspeltKeys } from '@/lib/base/yaml/misspelt';
import {
  entriesOf,
  get,
  listAt,
  textAt,
  textsAt,
  wordAt,
  type ListedText,
} from '@/lib/base/yaml/tree';
import type { Diagnostic } from '@/lib/contract/common';
import { say, type Text } from '@/lib/contract/message';
import type { Standing } from '@/lib/contract/views/graph';
import { viewPathOf } from './agent-view';
import type { BrainFile } from './brain';
import { perFile } from './derive';
import { syntaxDiagnostics, warning } from './documents';
import { scopeMarks, type AgentZone } from './scope-marks';

export interface Ipc {
  receivesFrom: ListedText[];
  sendsTo: ListedText[];
  zoneAccess: string[];
  signals: string[];
}

export interface Agent {
  id: string;
  file: BrainFile;
  zone: AgentZone;
  /** From the front matter. */
  description: string | undefined;
  /** The opening line of the protocol, for those who may read it. */
  opening: string;
  version: string | undefined;
  status: string | undefined;
  contextTier: string | undefined;
  domain: string[];
  triggers: string[];
  ipc: Ipc | undefined;
  diagnostics: Diagnostic[];
}

export function oneLine(text: string): string {
  return truncate(text.trim().replace(/\s\s+|[^\S ]/g, ' '), 160);
}

const OPENS_WITH_WORD = /^[ \t]*(?:\*\*)?\p{L}/u;

function openingOf(body: string): string {
  const lines = proseLines(body.slice(0, 2000));
  const prose =
    lines.find(({ text, heading }) => !heading && OPENS_WITH_WORD.test(text))?.text ?? '';
  return oneLine(prose.replace(/[*`]/g, ''));
}

/**
 * The id of the agent that a path would hold: `games/go` for `agents/games/go.md`. Templates, hidden
 * files and the reviews that agents write of each other hold none.
 */
export const agentIdOf = memoize((path): string | undefined => {
  const id = /^agents\/(.+)\.md$/i.exec(path)?.[1];
  return id && !/(^|\/)[_.]|^reviews\//i.test(id) ? id : undefined;
});

const IPC_KEYS = ['receives_from', 'sends_to', 'zone_access', 'signals'];

/** An agent whose zone is in doubt is in the kernel, where a fork cannot see it. */
function zoneOf(text: string, frontMatter: FrontMatter): { zone: AgentZone; doubt?: Text } {
  const scope = wordAt(frontMatter.root, 'brain', 'scope');
  const marks = [...scopeMarks(text, frontMatter)];
  const inDoubt = (doubt: Text) => ({ zone: 'kernel', doubt }) as const;
  if (scope === 'project' || scope === 'personal') {
    if (marks.every((mark) => mark === scope)) return { zone: scope };
    return inDoubt(say('brain.duplicate-scope'));
  }
  if (scope && scope !== 'kernel') return inDoubt(say('brain.unknown-scope', { scope }));
  if (scope || marks.every((mark) => mark === 'kernel')) return { zone: 'kernel' };
  return inDoubt(say('brain.unreadable-scope'));
}

/** Cosmos reads past it, but CORTEX's scripts look for front matter at the first byte. */
function invisibleOpening({ path, text }: BrainFile): Diagnostic[] {
  const [found] = /^.{0,80}?(?=---)/.exec(text)?.[0].match(INVISIBLE) ?? [];
  const code = found?.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
  if (!code) return [];
  return [warning('invisible_character', say('brain.invisible-opening', { code }), path, 1)];
}

/** Undefined for an index, a template or a README. */
export const parseAgent = perFile((file): Agent | undefined => {
  const frontMatter = parseFrontMatter(file.text);
  const { root } = frontMatter;
  const id = agentIdOf(viewPathOf(file.path) ?? file.path);
  const type = wordAt(root, 'type');
  if (!id || type === 'index' || type === 'template') return undefined;
  // Subfolders also hold notes about agents, which have no front matter.
  if (!root && /^readme$|\//i.test(id)) return undefined;

  const diagnostics = [...syntaxDiagnostics(file, frontMatter), ...invisibleOpening(file)];
  const { zone, doubt } = zoneOf(file.text, frontMatter);
  if (doubt) {
    const line = (get(root, 'brain', 'scope') ?? root)?.line;
    diagnostics.push(warning('unknown_zone', doubt, file.path, line));
  }
  const ipc = get(root, 'brain', 'ipc');
  for (const { message, line } of misspeltKeys(ipc, IPC_KEYS))
    diagnostics.push(warning('misspelt_key', message, file.path, line));
  const description = textAt(root, 'description');
  return {
    id,
    file,
    zone,
    description: description && oneLine(description),
    opening: openingOf(file.text.slice(frontMatter.bodyStart)),
    version: textAt(root, 'version') ?? textAt(root, 'brain', 'version'),
    status: wordAt(root, 'status'),
    contextTier: wordAt(root, 'context_tier'),
    domain: textsAt(root, 'domain'),
    triggers: textsAt(root, 'brain', 'triggers'),
    ipc:
      entriesOf(ipc).length === 0
        ? undefined
        : {
            receivesFrom: listAt(ipc, 'receives_from'),
            sendsTo: listAt(ipc, 'sends_to'),
            zoneAccess: textsAt(ipc, 'zone_access').map((name) => name.toLowerCase()),
            signals: textsAt(ipc, 'signals').map((name) => name.toUpperCase()),
          },
    diagnostics,
  };
});

/** Undefined for an agent that is in use. */
export function standingOf({ status }: Agent): Standing | undefined {
  if (status === 'draft') return status;
  return status === 'retired' || status === 'archived' || status === 'deprecated'
    ? 'retired'
    : undefined;
}
