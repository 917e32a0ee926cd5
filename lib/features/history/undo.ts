import { versionText, wasKernel } from '@/lib/access/changes';
import { isCreatedAgent, mayCreateAgents } from '@/lib/access/new-agents';
import { mayEdit, notFound } from '@/lib/access/policy';
import { seenBy } from '@/lib/access/seen-brain';
import type { WriteContext } from '@/lib/access/viewer';
import { REMOVED_CREDENTIAL } from '@/lib/base/secrets/stored-versions';
import type { ChangeLog, ChangeRecord } from '@/lib/brain/change';
import type { Plan } from '@/lib/brain/plan';
import { activeTierOf } from '@/lib/brain/public-facts';
import { Refusal } from '@/lib/contract/errors';
import { say, type Text } from '@/lib/contract/message';
import { planTier } from '@/lib/features/gates/actions';
import { revert } from './revert';

/** Undoing an undo does the first change again, however often the two have alternated. */
function describeUndo(history: ChangeLog, change: ChangeRecord): Text {
  const chain = new Map<string, ChangeRecord>();
  for (
    let link: ChangeRecord | undefined = change;
    link && !chain.has(link.id);
    link = history.find(link.undoes ?? '')
  ) {
    chain.set(link.id, link);
  }
  const { summary } = [...chain.values()].at(-1) ?? change;
  return chain.size % 2 === 0
    ? say('history.redid', { summary })
    : say('history.undid', { summary });
}

/** An undo is a new write, with the rights of whoever asks for it. Later edits elsewhere are kept. */
export function planUndo(context: WriteContext, { change: id }: { change: string }): Plan {
  const { brain, viewer } = context;
  const change = brain.history().find(id);
  const isOwnAgent = (path: string) =>
    !!change && mayCreateAgents(viewer) && isCreatedAgent(brain.history(), change, path);
  // The fork view hides a personal agent even from the person who has just created it.
  const isTheirs = change?.by === viewer.id && change.files.every(({ path }) => isOwnAgent(path));
  const seen =
    seenBy(context).brain.history().find(id) ??
    (isTheirs && change.files.length > 0 ? change : undefined);
  if (!change || !seen) throw notFound('change');
  if (brain.history().undoneBy(id)) throw new Refusal('conflict', say('history.already-undone'));
  const summary = describeUndo(seenBy(context).brain.history(), seen);
  if (change.tier) {
    if (activeTierOf(brain) !== change.tier.to) {
      throw new Refusal('conflict', say('history.undo-refused-tier-changed'));
    }
    return { ...planTier(context, { tier: change.tier.from }), summary, undoes: id };
  }
  const files = change.files.filter(({ declared }) => !declared);
  if (files.length === 0) throw new Refusal('invalid', say('history.undo-refused-record'));
  for (const { path, before, after } of files) {
    if (!mayEdit(brain, viewer, path) && !isOwnAgent(path))
      throw new Refusal('forbidden', say('history.undo-forbidden'));
    if (wasKernel(viewer, path, [versionText(brain, before), versionText(brain, after)]))
      throw notFound('change');
  }
  const edits = files.map((file) => ({
    ...revert(brain, change, file),
    wholeAgent: isOwnAgent(file.path),
  }));
  const gaps = (text?: string | null) => (text ?? '').split(REMOVED_CREDENTIAL).length;
  const lacksCredential = edits.some(({ path, text }) => gaps(text) > gaps(brain.file(path)?.text));
  if (!lacksCredential) return { summary, edits, undoes: id };
  const text = say('history.credential-removed-hint', {
    removedCredential: REMOVED_CREDENTIAL,
  });
  return {
    summary: say('history.undone-without-credential', { summary }),
    edits,
    effects: [{ tone: 'warn', text }],
    undoes: id,
  };
}
