import type { Planner } from '@/lib/access/feature';
import { mayRead, notFound } from '@/lib/access/policy';
import type { Reader, WriteContext } from '@/lib/access/viewer';
import { localDay } from '@/lib/base/local-day';
import { parseBlocks } from '@/lib/base/markdown/parser';
import { appendLines } from '@/lib/base/text/lines';
import { slug } from '@/lib/base/text/spelling';
import { perFile } from '@/lib/brain/derive';
import { sectionsOf } from '@/lib/brain/documents';
import { inform, type FileEdit } from '@/lib/brain/plan';
import type { ProposedSoulEntry } from '@/lib/brain/proposals/proposal';
import { soulProposalsIn } from '@/lib/brain/proposals/proposal-kind';
import { rosterOf } from '@/lib/brain/roster';
import { soulPaths, soulsOf } from '@/lib/brain/soul-paths';
import { soulKinds, type SoulEntry } from '@/lib/contract/actions/learning';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { conflict, invalid } from '@/lib/contract/refusals';
import type { SoulSummary, SoulView } from '@/lib/contract/views/learning';
import type { ActionOf } from '@/lib/contract/write';
import { proposing } from './propose';
import { parseJournal, writeEntry } from './soul-memory';

const ENTRIES_PER_SESSION = 2;
const MOST_SENTENCES = 4;
const ENTRIES_SHOWN = 100;

const entriesOf = perFile((journal) => parseJournal(journal.text));

export function soulSummaries({ brain }: Reader): SoulSummary[] {
  return soulsOf(brain).map(({ agent, journal }) => {
    const file = brain.file(journal);
    const entries = file ? entriesOf(file).length : 0;
    return { agent, entries, outside: !rosterOf(brain).agents.has(agent) };
  });
}

export function soulView({ brain }: Reader, agent: string): SoulView | undefined {
  const paths = soulPaths(brain, agent);
  const [soul, journal] = [brain.file(paths?.soul ?? ''), brain.file(paths?.journal ?? '')];
  if (!paths || (!soul && !journal)) return undefined;
  const core =
    soul && sectionsOf(soul).find(({ anchor }) => /noyau-immuable|immutable-core/.test(anchor));
  return {
    core: core
      ? soul.text
          .slice(core.start, core.end)
          .replace(/^.*/, '')
          .replace(/\n-{3,}\s*$/, '')
          .trim()
      : null,
    path: soul?.path ?? null,
    journal: paths.journal,
    entries: journal ? entriesOf(journal).slice(-ENTRIES_SHOWN).reverse() : [],
  };
}

export const planSoulStart: Planner<'soul.start'> = ({ brain, viewer }, { agent: name, core }) => {
  const paths = soulPaths(brain, name);
  if (!paths || !mayRead(brain, viewer, paths.soul)) throw notFound('agent');
  const { agent, soul: path } = paths;
  if (brain.file(path)) throw conflict('learning.soul-exists', { agent, path });
  if (parseBlocks(core).some(({ heading }) => heading && heading.level <= 2))
    throw invalid('learning.core-heading-refused');
  return {
    summary: say('learning.soul-started', { agent }),
    // In English: the text of a file.
    edits: [
      { path, text: `# Soul of ${agent}\n\n## Immutable core\n\n${core}\n`, privileged: true },
    ],
    effects: [
      inform(say('learning.effect-must-reflect', { agent })),
      inform(say('learning.core-edit-hint', { path })),
    ],
  };
};

/** On one line each, so that an entry cannot forge another in the journal. */
function checkedEntry(entry: SoulEntry): SoulEntry {
  const kind = soulKinds.find((name) =>
    [slug(name), slug(name.split(' ')[0] ?? '')].includes(slug(entry.kind)),
  );
  if (!kind) throw invalid('learning.soul-kind-invalid', { soulKinds: soulKinds.join(', ') });
  const line = (text: string) => text.replace(/\s+/g, ' ').replace(/^#+/, '').trim();
  const description = line(entry.description);
  const sentences = description.split(
    /(?<!\b(?:e\.g|i\.e|etc|cf|vs|M|Mr|Dr))[.!?…]+["»”)]*\s+(?=\S)/,
  ).length;
  if (sentences > MOST_SENTENCES) {
    throw invalid('learning.description-too-long', { sentences, mostSentences: MOST_SENTENCES });
  }
  return { kind, context: line(entry.context), description, impact: line(entry.impact) };
}

export const planSoulProposal: Planner<'soul.propose'> = ({ brain, viewer }, action) => {
  const paths = soulPaths(brain, action.agent);
  if (!paths || !mayRead(brain, viewer, paths.journal)) throw notFound('agent');
  const { agent } = paths;
  const { session } = action;
  const entry = checkedEntry(action);
  const earlier = soulProposalsIn(brain, agent, session);
  if (earlier.length >= ENTRIES_PER_SESSION) throw invalid('learning.soul-entry-limit', { agent });
  const contradicts =
    action.contradicts === true
      ? say('learning.the-immutable-core')
      : action.contradicts || undefined;
  // In English: part of a file's name.
  const words = `soul ${agent}`;
  const proposes = {
    type: 'soul',
    file: paths.journal,
    soul: { ...entry, agent, session, contradicts },
  };
  const pattern = say('learning.soul-entry-for', {
    kind: entry.kind,
    agent,
    context: entry.context,
  });
  return {
    summary: say('learning.soul-entry-proposed', { agent }),
    ...proposing({ brain, viewer }, words, { trigger: action.type, pattern, proposes }),
  };
};

/** The journal's path comes from the agent's name, never from the proposal's file. */
export function journalEdit(
  { brain, viewer }: WriteContext,
  proposed: ProposedSoulEntry,
  { soul: edited, asTension }: Pick<ActionOf<'proposal.decide'>, 'soul' | 'asTension'>,
): FileEdit {
  const path = soulPaths(brain, proposed.agent)?.journal;
  if (!path || !mayRead(brain, viewer, path)) throw notFound('agent');
  const original = checkedEntry(proposed);
  let entry = edited ? checkedEntry(edited) : original;
  // In English: the text of a file.
  if (asTension) entry = { ...entry, kind: 'TENSION', impact: `Unresolved. ${entry.impact}` };
  else if (
    proposed.contradicts &&
    entry.description === original.description &&
    entry.impact === original.impact
  ) {
    throw new Refusal(
      'invalid',
      'This entry contradicts the immutable core. Edit it, or record it as an unresolved TENSION.',
    );
  }
  // In English: the text of a file.
  const journal = brain.file(path)?.text ?? `# Soul memory of ${proposed.agent}\n`;
  const gap = /\n\s*\n$/.test(journal) ? '' : '\n';
  return {
    path,
    text: appendLines(journal, gap + writeEntry(localDay(brain.now()), entry)),
    privileged: true,
  };
}
