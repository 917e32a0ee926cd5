import { CircleCheck, CircleX, Hourglass } from 'lucide-react';
import { authorName } from '@/components/ui/author';
import { LookBadge } from '@/components/ui/badge';
import { dotted } from '@/components/ui/figures';
import { t } from '@/lib/client/words';
import type { RunView } from '@/lib/contract/views/workflows';
import type { WorkView } from '@/lib/contract/work';
import type { Turn } from './conversation';

const guidanceLooks = {
  waiting: { label: t('workflows.guidance-state-waiting'), tone: 'warn', icon: Hourglass },
  read: { label: t('workflows.guidance-state-read'), tone: 'ok', icon: CircleCheck },
  undelivered: { label: t('workflows.guidance-state-undelivered'), tone: 'danger', icon: CircleX },
} as const;

/** The answer with which a program ends its output. The run's log has it in words. */
const SIGNAL = /^```(?:json)?\s*\{\s*"signal"[^]*?^```|^\{\s*"signal".*/m;

export const withoutSignal = (text: string) => text.replace(SIGNAL, '').trim();

/** What the run's log and its workers' output hold, in one order. */
export function turnsOf(run: RunView, work: WorkView | undefined): Turn[] {
  const { job, guidance, steps } = run;
  const stepNamed = (step: number | null) => {
    const id = !job && steps.find(({ index }) => index === step)?.id;
    return id ? t('workflows.step', { id }) : undefined;
  };
  const name = job?.worker?.label;

  const logged =
    job?.conversation ?? guidance.map((each) => ({ ...each, from: 'person' as const }));
  const said = logged.map(({ seq, at, from, text }): Turn => {
    if (from === 'worker')
      return { at, from, text, name, turn: seq, remark: !job?.continues && t('job-page.its-word') };
    const sent = guidance.find((each) => each.seq === seq);
    const remark = sent && (
      <>
        <LookBadge look={guidanceLooks[sent.state]} />
        {dotted(stepNamed(sent.step), sent.interrupt && t('workflows.sent-with-interrupt'))}
      </>
    );
    return {
      at,
      from,
      text,
      remark,
      turn: seq,
      name: !job && sent?.by ? authorName(sent.by) : undefined,
    };
  });

  const answers = said.filter(({ from }) => from === 'worker').map(({ text }) => text.trim());
  const streamed = [...(work?.ended ?? []), ...(work?.steps ?? [])].flatMap(({ step, parts }) =>
    parts.flatMap(({ at, tool, text }, index): Turn[] => {
      if (tool !== null) return [{ from: 'tool', at, tool, text, group: stepNamed(step) }];
      const words = withoutSignal(text);
      const isAnswer = index === parts.length - 1 && answers.includes(words);
      if (!words || isAnswer) return [];
      return [{ from: 'worker', at, text: words, name, remark: stepNamed(step) }];
    }),
  );
  // Elsewhere the task is the page's title, but here it is one message among others.
  const first: Turn[] =
    job?.continues && run.startedAt ? [{ from: 'person', at: run.startedAt, text: job.asked }] : [];
  return [...first, ...streamed, ...said].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}
