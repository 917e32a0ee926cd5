import { ButtonLink } from '@/components/ui/app-link';
import { ReplyBox } from '@/components/workflows/conversation/reply-box';
import { useReply } from '@/components/workflows/conversation/use-reply';
import { runHref } from '@/lib/client/hrefs';
import { useNavigate } from '@/lib/client/use-navigate';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { LiveSessionView } from '@/lib/contract/views/live';

export function ContinueHere({ session }: { session: LiveSessionView }) {
  const { id, run, continuing } = session;
  const { refusal, isOpen, job } = continuing;
  const overview = useView('overview').data;
  const navigate = useNavigate();
  const reply = useReply(`session:${id}`, (result) => navigate(runHref(String(result.run))));
  if (overview?.readOnly !== false) return null;

  const elsewhere = run ?? job;
  const toRun = elsewhere && (
    <ButtonLink href={runHref(elsewhere)} size="sm">
      {run ? t('live.back-to-run') : t('reply.open-job')}
    </ButtonLink>
  );
  const row = 'flex flex-wrap items-center justify-between gap-2 text-xs text-muted';
  if (refusal && !reply.isOut)
    return (
      <div className={`${row} p-3`}>
        <p className="flex-1 basis-64">{refusal}</p>
        {continuing.needsWorker ? (
          <ButtonLink href="/settings" prefetch={false} size="sm">
            {t('reply.open-settings')}
          </ButtonLink>
        ) : (
          toRun
        )}
      </div>
    );
  return (
    <ReplyBox
      reply={reply}
      label={t('reply.next-message')}
      sendLabel={t('reply.continue-here')}
      effect={t('reply.effect-continue', { isOpen })}
      action={(task) => ({ type: 'run.start', session: id, task })}
    >
      {job && (
        <p className={row}>
          {t('reply.was-continued')} {toRun}
        </p>
      )}
    </ReplyBox>
  );
}
