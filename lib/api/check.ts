import { checkSessionRights, checkSize, requireAccess } from '@/lib/access/editing';
import { checkWholeAgent, withNewAgents } from '@/lib/access/new-agents';
import { classOf, marksKernel } from '@/lib/access/policy';
import { shownId } from '@/lib/access/redaction';
import type { WriteContext } from '@/lib/access/viewer';
import { checkSecrets } from '@/lib/base/secrets/check-secrets';
import { maskText, withMasksAs } from '@/lib/base/secrets/mask';
import { iso } from '@/lib/base/time';
import type { BrainFile } from '@/lib/brain/brain';
import { isExpired, locksOf } from '@/lib/brain/locks';
import { editedFile } from '@/lib/brain/overlay';
import { baseName, canonical, contains, folderOf, MARKDOWN_FILE } from '@/lib/brain/paths';
import type { Plan } from '@/lib/brain/plan';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { forbidden, invalid } from '@/lib/contract/refusals';
import type { Action } from '@/lib/contract/write';
import { checkClaims } from '@/lib/features/claims/actions';
import { guardHidden, guardManifest, guardSchema, type Versions } from './guards';

/** An action's words can end up in logs and ledgers, which no check of a file would see. */
export function checkActionSecrets(action: Action): void {
  // A bot's token is meant to be a credential, and is kept outside the brain.
  const checked = action.type === 'settings.set' ? { ...action, telegram: undefined } : action;
  const json = JSON.stringify(checked, (field, value: unknown) => {
    // With the field's name, since `password: …` is one of the shapes. Masks are the planner's to judge.
    if (typeof value === 'string')
      checkSecrets(
        say('api.the-actions', { field: maskText(field) }),
        `${field}: ${withMasksAs(value, '')}`,
      );
    return value;
  });
  checkSize(json);
}

function checkLocks({ brain, viewer }: WriteContext, paths: string[], unlocks?: string): void {
  const lock = locksOf(brain).locks.find(
    (each) =>
      paths.some((path) => contains(canonical(each.target), canonical(path))) &&
      !isExpired(brain, each) &&
      each.holder !== unlocks &&
      !(viewer.role === 'agent' && [viewer.id, viewer.principal.name].includes(each.holder)),
  );
  if (!lock) return;
  const holder = shownId({ brain, viewer }, lock.holder);
  const [value] = paths;
  if (lock.expiresAt === undefined)
    throw new Refusal('locked', say('api.path-locked', { value, holder }), { holder });
  const until = iso(lock.expiresAt);
  const message = say('api.path-locked-until', { value, holder, expiresAt: until });
  throw new Refusal('locked', message, { holder, until });
}

function checkName({ brain }: WriteContext, path: string): void {
  const [character] = /[<>:"|?*]/.exec(path) ?? [];
  if (character) throw invalid('notes.name-character-refused', { path, character });
  if (/[. ](\/|$)/.test(path)) throw invalid('notes.name-ending-refused', { path });
  if (/\.cosmos-tmp|(^|\/)(node_modules|venv|__pycache__|brain-dolt)\//.test(path))
    throw invalid('api.name-not-portable');
  // On macOS and Windows the two would be one file, which the policy has judged by the other name.
  const twin = brain.under(folderOf(path)).find((file) => canonical(file.path) === canonical(path));
  if (twin) throw forbidden('api.spelling-forbidden', { path: baseName(path) });
}

function checkReplaceable(file: BrainFile | undefined): void {
  if (!file?.problem) return;
  const { code, message } = file.problem;
  throw new Refusal(
    code === 'too_large' ? code : 'unavailable',
    say('api.left-without-backup', { message }),
  );
}

/** Holds every file of a plan to the policy, the brain's locks, its schema and the secret scan. */
export function checkEdits(
  context: WriteContext,
  { edits = [], appends = [], tier, unlocks }: Plan,
): void {
  const { brain, viewer } = context;
  const guarded = withNewAgents(context, edits);
  for (const edit of edits) {
    const { path, text, privileged, copied = false } = edit;
    const realPath = brain.resolve(path);
    if (edit.wholeAgent) checkWholeAgent(context, edit);
    else if (!privileged) requireAccess(context, path, 'edit');
    else if (!realPath || classOf(brain, realPath) !== classOf(brain, path))
      throw forbidden('api.link-target-unwritable', { path });
    const before = brain.file(path);
    if (!before && !privileged) checkName(context, path);
    checkReplaceable(before);
    checkLocks(context, [path, realPath ?? path], unlocks);
    if (text !== null) checkSize(text);
    if (text !== null && !copied && !tier) checkSecrets(path, text, before?.text);
    if (privileged) continue;
    checkClaims(context, realPath ?? path);
    if (edit.wholeAgent) continue;

    if (MARKDOWN_FILE.test(path) && marksKernel(text ?? ''))
      throw forbidden('api.kernel-scope-refused');
    // Undoing a duplicate deletes a manifest that limits nobody who was not limited before.
    if (text !== null || !copied) checkSessionRights(context, realPath ?? path, text);
    const versions: Versions = {
      path: realPath ?? path,
      before,
      after: editedFile(brain, edit),
      restored: editedFile(brain, { path, text: edit.restores ?? null }),
      copied,
    };
    for (const guard of [guardManifest, guardHidden, guardSchema]) guard(guarded, versions);
  }
  for (const { path } of appends) {
    if (brain.resolve(path) !== path)
      throw forbidden('api.ledger-is-link', { path: folderOf(path) });
  }
  if (viewer.principal.readOnly) throw readOnly();
}

export const readOnly = () => forbidden('api.read-only-link');
