import { requireAccess } from '@/lib/access/editing';
import type { Planner } from '@/lib/access/feature';
import { isHiddenEntry } from '@/lib/access/folding';
import { mayEdit } from '@/lib/access/policy';
import type { WriteContext } from '@/lib/access/viewer';
import { removeAt, setValue } from '@/lib/base/yaml/edit';
import { spell } from '@/lib/base/yaml/spell';
import { get } from '@/lib/base/yaml/tree';
import type { Brain } from '@/lib/brain/brain';
import { composeOf } from '@/lib/brain/compose';
import { editableLayer, noSuchEntry } from '@/lib/brain/edit-manifest';
import { editSession } from '@/lib/brain/edit-session';
import { editTargetOf, manifestFolder, sessionsOf, type Session } from '@/lib/brain/manifests';
import { folderOf, splitPointer } from '@/lib/brain/paths';
import { checkRevision, warn, type FileEdit, type Plan } from '@/lib/brain/plan';
import { generationOf } from '@/lib/brain/public-facts';
import { tierNamed, tiersOf } from '@/lib/brain/tiers';
import type { ManifestEdit } from '@/lib/contract/actions/editing';
import { Refusal } from '@/lib/contract/errors';
import { say, type Text } from '@/lib/contract/message';
import { conflict, forbidden, invalid } from '@/lib/contract/refusals';
import { setGrant } from '@/lib/features/gates/edit-compose';
import { footprintSettingsOf } from './threshold';
import { editThresholds } from './threshold-action';
import { isOwnersToDelete, visibleSession } from './visibility';

interface Target {
  session: string;
  revision: string;
}

function currentSession(
  { brain, viewer }: WriteContext,
  { session: id, revision }: Target,
): Session {
  const session = visibleSession(brain, viewer, id);
  const { path, file } = editTargetOf(session);
  requireAccess({ brain, viewer }, path, 'edit');
  checkRevision(path, file, revision);
  return session;
}

function checkNotShipped(brain: Brain): void {
  if (!generationOf(brain).manifestsAreShipped) return;
  throw forbidden('sessions.types-fixed');
}

/** The session that a rename or a deletion takes away. */
function removableSession(context: WriteContext, target: Target): Session {
  checkNotShipped(context.brain);
  const session = currentSession(context, target);
  if (!isOwnersToDelete(context, session)) return session;
  throw forbidden('sessions.removal-refused', { id: session.id });
}

function describeEdit(edit: ManifestEdit, id: string): Text {
  if (edit.op === 'add')
    return say('sessions.added-to-of', { path: edit.path, layer: edit.layer, id });
  if (edit.op === 'remove')
    return say('sessions.removed-from-of', { path: edit.path, layer: edit.layer, id });
  if (edit.op === 'move') return say('sessions.moved-in', { path: edit.path, id });
  return say('sessions.replaced-with-in', { path: edit.path, with: edit.with, id });
}

function checkEdit({ brain, viewer }: WriteContext, session: Session, edit: ManifestEdit): void {
  const layer = editableLayer(edit.layer);
  if (isHiddenEntry(brain, viewer, layer, splitPointer(edit.path).path)) {
    // The same answer whether or not the manifest holds it.
    if (edit.op !== 'add') throw noSuchEntry(layer);
    throw forbidden('sessions.add-hidden-file-refused');
  }
  const target = edit.op === 'move' ? editableLayer(edit.toLayer) : layer;
  const tier = target.split('L1_')[1];
  if (tier && !session.layers.has(target) && !tierNamed(brain, tier))
    throw invalid('sessions.layer-tier-unknown', { target });
}

export function planEdit(context: WriteContext, action: Target & { edits: ManifestEdit[] }): Plan {
  const session = currentSession(context, action);
  const { edits } = action;
  for (const edit of edits) checkEdit(context, session, edit);
  const [only, second] = edits;
  return {
    summary:
      only && !second
        ? describeEdit(only, session.id)
        : say('sessions.edits-saved', { count: edits.length, id: session.id }),
    edits: [editSession(session, edits)],
  };
}

function freePath(brain: Brain, id: string, folder = manifestFolder(brain)): string {
  const taken = [...sessionsOf(brain).keys()].some(
    (other) => other.toLowerCase() === id.toLowerCase(),
  );
  if (taken) throw conflict('sessions.name-taken', { id });
  return `${folder}/session-${id}.yml`;
}

function copyAs(
  brain: Brain,
  { file, document }: Session,
  id: string,
): FileEdit & { text: string } {
  if (file.problem) throw new Refusal('unavailable', file.problem.message);
  const text = get(document.root, 'session_type')
    ? setValue(file.text, ['session_type'], id)
    : file.text;
  return {
    path: freePath(brain, id, folderOf(file.path)),
    text,
    encoding: file.encoding,
    copied: true,
  };
}

/** A new manifest gets the L0 that most of the brain's manifests have. */
function blankManifest(brain: Brain, id: string): string {
  const cores = [...sessionsOf(brain).values()].map(({ entries }) =>
    entries
      .filter(({ layer }) => layer === 'L0')
      .map(({ text }) => `  - ${spell(text)}\n`)
      .join(''),
  );
  const uses = (core: string) => cores.filter((other) => other === core).length;
  const core =
    cores.toSorted((a, b) => uses(b) - uses(a))[0] ??
    (brain.file('KERNEL.md') ? '  - KERNEL.md\n' : '');
  // In English: the text of a file.
  return `session_type: ${spell(id)}\ndescription: ""\n\nL0:\n${core}\nL1:\n\nL2:\n`;
}

export const planCreate: Planner<'session.create'> = ({ brain, viewer }, action) => {
  checkNotShipped(brain);
  const { session: id, from, description } = action;
  const edit = from
    ? copyAs(brain, visibleSession(brain, viewer, from), id)
    : { path: freePath(brain, id), text: blankManifest(brain, id), copied: true };
  const text = description ? setValue(edit.text, ['description'], description) : edit.text;
  return {
    summary: from
      ? say('sessions.duplicated-as', { from, id })
      : say('sessions.created-the-session', { id }),
    edits: [{ ...edit, text }],
    result: { session: id },
  };
};

function tiersListing(brain: Brain, id: string) {
  return tiersOf(brain)
    .map(({ written }) => written)
    .filter(({ sessions }) => sessions.names.some(({ text }) => text === id));
}

function leftInTiers(brain: Brain, id: string): Plan['effects'] {
  const text = say('sessions.effect-tiers-still-list', { id });
  return tiersListing(brain, id).length > 0 ? [warn(text)] : [];
}

/** The tiers that list the session, and its own threshold, follow it to the new name. */
export const planRename: Planner<'session.rename'> = (context, action) => {
  const { brain, viewer } = context;
  const session = removableSession(context, action);
  const { id } = session;
  const edits: FileEdit[] = [
    copyAs(brain, session, action.to),
    { path: session.file.path, text: null, copied: true },
  ];

  const compose = composeOf(brain).file;
  const followsInTiers = compose && mayEdit(brain, viewer, compose.path);
  if (followsInTiers) {
    const text = tiersListing(brain, id).reduce((edited, tier) => {
      const names = tier.sessions.names.map(({ text: name }) => (name === id ? action.to : name));
      return setGrant(edited, tier.key, 'sessions', names);
    }, compose.text);
    edits.push({ path: compose.path, text });
  }
  const percent = footprintSettingsOf(brain).sessions.get(id.toLowerCase());
  if (percent) {
    edits.push(
      editThresholds(brain, (yaml) =>
        setValue(removeAt(yaml, ['sessions', id]), ['sessions', action.to], percent),
      ),
    );
  }
  const effects = followsInTiers ? [] : leftInTiers(brain, id);
  return {
    summary: say('sessions.renamed', { id, to: action.to }),
    edits,
    effects,
    result: { session: action.to },
  };
};

export const planDelete: Planner<'session.delete'> = (context, action) => {
  const { id, file } = removableSession(context, action);
  return {
    summary: say('sessions.deleted-the-session', { id }),
    edits: [{ path: file.path, text: null }],
    effects: leftInTiers(context.brain, id),
  };
};
