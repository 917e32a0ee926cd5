import { notFound } from '@/lib/access/policy';
import { recoveryOf, settledLog } from '@/lib/access/records/seen-overwritten';
import { seenBy } from '@/lib/access/seen-brain';
import type { WriteContext } from '@/lib/access/viewer';
import { countMasks, withMasksAs } from '@/lib/base/secrets/mask';
import { REMOVED_CREDENTIAL } from '@/lib/base/secrets/stored-versions';
import { decode } from '@/lib/base/text/encoding';
import { normalizePath } from '@/lib/brain/paths';
import type { Plan } from '@/lib/brain/plan';
import { say } from '@/lib/contract/message';

function requireRecovery(context: WriteContext, given: string) {
  const path = normalizePath(given) ?? '';
  const recovery = recoveryOf(seenBy(context), path);
  if (!recovery) throw notFound('overwritten-edit');
  const appends = settledLog.append(context.brain, { path, changes: recovery.ids });
  return { ...recovery, path, appends };
}

export function planReapply(context: WriteContext, action: { path: string }): Plan {
  const { path, text, replaces, appends, file, lastVersion } = requireRecovery(
    context,
    action.path,
  );
  // A file that is gone comes back as it was saved, but for its credentials, which nothing kept.
  const saved =
    !file && lastVersion ? decode(context.brain.history().version(lastVersion)) : undefined;
  const lacksCredential = !file && countMasks(text ?? '') > 0;
  const warnings = [
    replaces && say('history.reapply-conflict-warning'),
    lacksCredential &&
      say('history.credential-removed-hint', { removedCredential: REMOVED_CREDENTIAL }),
  ];
  return {
    summary: say('history.overwritten-reapplied', { path }),
    edits: [
      {
        path,
        text: text && lacksCredential ? withMasksAs(text, REMOVED_CREDENTIAL) : text,
        encoding: saved?.encoding,
      },
    ],
    appends,
    effects: warnings.flatMap((warning) => (warning ? { tone: 'warn', text: warning } : [])),
  };
}

export function planDismiss(context: WriteContext, action: { path: string }): Plan {
  const { path, appends } = requireRecovery(context, action.path);
  return { summary: say('history.left', { path }), appends };
}
