import clsx from 'clsx';
import { Bot, Orbit, SendHorizontal, User } from 'lucide-react';
import { useState } from 'react';
import { LookBadge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { Textarea } from '@/components/ui/input';
import { Markdown } from '@/components/ui/markdown';
import { RelativeTime } from '@/components/ui/relative-time';
import { Section } from '@/components/ui/section';
import { useFollowEnd } from '@/components/ui/tail';
import { guidanceLooks } from '../guidance-list';
import { reasonLine } from '../status';
import { StepAtWork } from '../steps-at-work';
import { useDraft } from '@/lib/client/drafts';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { JobView } from '@/lib/contract/views/jobs';
import type { RunView } from '@/lib/contract/views/workflows';
import { useChore } from './use-chore';

const speakers = {
  person: { name: t('job-page.from-person'), icon: User },
  worker: { name: t('job-page.from-worker'), icon: Bot },
  cosmos: { name: t('job-page.from-cosmos'), icon: Orbit },
};

interface Props {
  run: RunView;
  job: JobView;
}

export function Conversation({ run, job }: Props) {
  const [atWork] = useView('work', { run: run.id }).data?.steps ?? [];
  const following = useFollowEnd();
  const isEmpty = job.conversation.length === 0;
  return (
    <Section flush title={t('job-page.conversation')}>
      <div className="divide-y">
        {!isEmpty && (
          <div
            {...following}
            role="log"
            aria-label={t('job-page.conversation')}
            tabIndex={0}
            className="grid max-h-[45dvh] grid-cols-1 gap-3 overflow-y-auto p-4 -outline-offset-2"
          >
            {job.conversation.map((turn) => (
              <Turn
                key={turn.seq}
                turn={turn}
                state={run.guidance.find(({ seq }) => seq === turn.seq)?.state}
              />
            ))}
          </div>
        )}
        {atWork && <StepAtWork step={{ ...atWork, title: t('workflows.at-work') }} />}
        {!atWork && (isEmpty || job.state === 'working') && (
          <p className="px-4 py-3 text-sm text-muted">
            {job.state === 'working'
              ? (run.steps[0]?.reason ?? reasonLine(run) ?? t('workflows.no-output-yet'))
              : t('job-page.no-turns')}
          </p>
        )}
        {job.canWrite && <MessageBox run={run} isAtWork={!!atWork} />}
      </div>
    </Section>
  );
}

function Turn({
  turn: { from, at, text },
  state,
}: {
  turn: JobView['conversation'][number];
  state?: RunView['guidance'][number]['state'];
}) {
  const { name, icon: Icon } = speakers[from];
  return (
    <article className="text-sm wrap-anywhere">
      <header className="mb-0.5 flex flex-wrap items-center gap-1.5 text-xs text-muted">
        <Icon aria-hidden className="size-3.5" />
        <span className="font-medium text-ink">{name}</span>
        {from === 'worker' && <span>{t('job-page.its-word')}</span>}
        {state && state !== 'read' && <LookBadge look={guidanceLooks[state]} />}
        <RelativeTime time={at} className="ml-auto" />
      </header>
      {from === 'worker' ? (
        <Markdown className="pl-5">{text}</Markdown>
      ) : (
        <p className={clsx('pl-5 whitespace-pre-wrap', from === 'cosmos' && 'text-muted')}>
          {text}
        </p>
      )}
    </article>
  );
}

function MessageBox({ run: { id }, isAtWork }: { run: RunView; isAtWork: boolean }) {
  const [note = '', setNote] = useDraft<string>(`intervene:${id}`);
  const [stopsTool, setStopsTool] = useState(false);
  const { send, disabled } = useChore();
  const canSend = !disabled && !!note.trim();

  async function submit() {
    const interrupt = (stopsTool && isAtWork) || undefined;
    if (!canSend || !(await send({ type: 'run.intervene', run: id, note, interrupt })).ok) return;
    setNote(undefined);
    setStopsTool(false);
  }

  return (
    <div className="flex flex-wrap items-end gap-2 p-3">
      <Textarea
        aria-label={t('job-page.write')}
        placeholder={t('job-page.write')}
        rows={1}
        maxLength={10_000}
        className="field-sizing-content max-h-48 min-w-0 flex-1 basis-40"
        value={note}
        onChange={(event) => setNote(event.target.value || undefined)}
        onKeyDown={({ key, ctrlKey, metaKey }) =>
          key === 'Enter' && (ctrlKey || metaKey) && void submit()
        }
      />
      <Button icon={SendHorizontal} disabled={!canSend} onClick={submit}>
        {t('job-page.send')}
      </Button>
      {isAtWork && note && (
        <Checkbox
          className="w-full text-xs text-muted"
          checked={stopsTool}
          onChange={(event) => setStopsTool(event.target.checked)}
        >
          {t('workflows.interrupt-option')}
        </Checkbox>
      )}
    </div>
  );
}
