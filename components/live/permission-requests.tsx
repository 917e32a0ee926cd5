import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Notice } from '@/components/ui/notice';
import { PermissionDetail } from '@/components/ui/permission-detail';
import { useAction } from '@/components/write/use-action';
import { ActionButton } from '@/components/write/write-button';
import { t } from '@/lib/client/words';
import type { Live, LiveRequest } from '@/lib/contract/views/live';
import { RequestHeading } from './request-links';
import { RequestPlan } from './request-plan';
import { RequestQuestions } from './request-questions';

function RequestTool({ id, tool, detail, decisions }: LiveRequest) {
  const { send, disabled } = useAction();
  return (
    <>
      <PermissionDetail tool={tool} detail={detail} />
      <div className="flex flex-wrap gap-2 empty:hidden">
        {decisions.map((decision) => (
          <Button
            key={decision}
            variant={decision === 'allow' ? 'primary' : 'secondary'}
            disabled={disabled}
            onClick={() => send({ type: 'permission.answer', id, decision })}
          >
            {decision === 'allow' ? t('live.allow') : t('live.deny')}
          </Button>
        ))}
      </div>
    </>
  );
}

function AnsweringOff() {
  return (
    <div className="grid justify-items-start gap-2">
      <p className="text-xs text-muted">{t('live.answering-would-allow')}</p>
      <ActionButton size="sm" action={{ type: 'settings.set', answerPermissions: true }}>
        {t('live.turn-answering-on')}
      </ActionButton>
    </div>
  );
}

/** What a session asks and the means to answer it, for wherever its heading already stands. */
export function RequestBody(request: LiveRequest) {
  const { questions, plan, notShown, decisions, answeringOff } = request;
  const Asked = plan ? RequestPlan : questions.length > 0 ? RequestQuestions : RequestTool;
  return (
    <div className="grid grid-cols-1 gap-2">
      <Asked {...request} />
      {notShown && <Notice tone="warn">{notShown}</Notice>}
      {answeringOff ? (
        <AnsweringOff />
      ) : (
        !decisions.includes('allow') && (
          <p className="text-xs text-muted">{t('live.answer-in-terminal')}</p>
        )
      )}
    </div>
  );
}

function Request({ request }: { request: LiveRequest }) {
  return (
    <Card className="grid grid-cols-1 gap-2 border-warn/50 p-3">
      <RequestHeading request={request} />
      <RequestBody {...request} />
    </Card>
  );
}

export function PermissionRequests({ requests }: { requests: Live['requests'] }) {
  if (requests.length === 0) return null;
  return (
    <section aria-label={t('live.permissions')} className="grid grid-cols-1 gap-2">
      {requests.map((request) => (
        <Request key={request.id} request={request} />
      ))}
    </section>
  );
}
