import { ChevronRight } from 'lucide-react';
import { AppLink } from '@/components/ui/app-link';
import { Notice } from '@/components/ui/notice';
import { RelativeTime } from '@/components/ui/relative-time';
import { locale, t } from '@/lib/client/words';
import type { Briefing } from '@/lib/contract/views/briefings';

const formatTime = (time: string) =>
  new Date(time).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short' });

interface Props {
  briefing: Briefing;
  open: boolean;
  /** A line was followed to its page. */
  onLeave(): void;
}

export function BriefingCard({ briefing, open, onLeave }: Props) {
  const { at, since, sections, summary, summaryError, summarizing } = briefing;
  return (
    <details open={open} className="group text-sm">
      <summary className="flex items-center gap-1.5 px-3 py-2 font-medium">
        <ChevronRight aria-hidden className="size-3.5 text-muted group-open:rotate-90" />
        {formatTime(at)}
        <RelativeTime time={at} className="ml-auto text-xs font-normal text-muted" />
      </summary>
      <article className="grid gap-3 px-3 pb-3 wrap-anywhere">
        <p className="text-xs text-muted">{t('briefings.since', { since: formatTime(since) })}</p>
        {summary && (
          <div className="rounded-md bg-raised px-3 py-2">
            <h3 className="text-xs font-medium text-muted">{t('briefings.summary-caveat')}</h3>
            <p className="mt-1 whitespace-pre-line">{summary}</p>
          </div>
        )}
        {summarizing && <Notice>{t('briefings.summary-pending')}</Notice>}
        {summaryError && (
          <Notice tone="warn" title={t('briefings.no-summary')}>
            {summaryError}
          </Notice>
        )}
        {sections.map(({ title, lines, links }) => (
          <div key={title}>
            <h3 className="font-semibold">{title}</h3>
            <ul className="mt-1 grid list-disc gap-0.5 pl-4 marker:text-muted">
              {lines.map((line, index) => (
                <li key={index}>
                  <AppLink
                    href={links[index] ?? '/today'}
                    prefetch={false}
                    onClick={onLeave}
                    className="underline-offset-2 hover:text-accent hover:underline"
                  >
                    {line}
                  </AppLink>
                </li>
              ))}
            </ul>
          </div>
        ))}
      </article>
    </details>
  );
}
