import { CircleCheck, CircleX, Hourglass } from 'lucide-react';
import { LookBadge } from '@/components/ui/badge';
import { RelativeTime } from '@/components/ui/relative-time';
import { t } from '@/lib/client/words';
import type { RunView } from '@/lib/contract/views/workflows';

export const guidanceLooks = {
  waiting: { label: t('workflows.guidance-state-waiting'), tone: 'warn', icon: Hourglass },
  read: { label: t('workflows.guidance-state-read'), tone: 'ok', icon: CircleCheck },
  undelivered: { label: t('workflows.guidance-state-undelivered'), tone: 'danger', icon: CircleX },
} as const;

export function GuidanceList({ run: { guidance, steps } }: { run: RunView }) {
  return (
    <ul aria-label={t('workflows.guidance-sent')} aria-live="polite" className="divide-y">
      {guidance.toReversed().map(({ seq, at, step, by, text, interrupt, state }) => {
        const id = steps.find(({ index }) => index === step)?.id;
        return (
          <li key={seq} className="flex flex-wrap items-start gap-x-3 gap-y-1 px-4 py-2.5">
            <LookBadge look={guidanceLooks[state]} />
            <p className="min-w-0 flex-1 basis-64 text-sm wrap-anywhere whitespace-pre-wrap">
              {text}
            </p>
            <p className="text-xs leading-5 text-muted">
              {[
                id && t('workflows.step', { id }),
                interrupt && t('workflows.sent-with-interrupt'),
                by,
              ].map((part) => part && `${part} · `)}
              <RelativeTime time={at} />
            </p>
          </li>
        );
      })}
    </ul>
  );
}
