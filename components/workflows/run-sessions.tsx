import type { ReactNode } from 'react';
import { TextLink } from '@/components/ui/app-link';
import { sessionHref } from '@/lib/client/hrefs';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { RunView } from '@/lib/contract/views/workflows';

/** A session has a page only while its transcript is followed. */
export function SessionLink({ id, children }: { id: string; children: ReactNode }) {
  if (!useView('live/{id}', { id, limit: 1 }).data) return null;
  return <TextLink href={sessionHref(id)}>{children}</TextLink>;
}

/** A worker's session is not listed among the person's, so this is the way to it. */
export function RunSessions({ run: { sessions, steps } }: { run: RunView }) {
  return (
    <p className="flex flex-wrap gap-x-4 gap-y-1 text-xs empty:hidden">
      {sessions.map(({ id, step }, at) => (
        <SessionLink key={id} id={id}>
          {t('workflows.session-of-step', {
            step: steps.find(({ index }) => index === step)?.id ?? step + 1,
            number: sessions.slice(0, at + 1).filter((each) => each.step === step).length,
          })}
        </SessionLink>
      ))}
    </p>
  );
}
