import { AppLink } from '@/components/ui/app-link';
import { Details } from '@/components/ui/details';
import { formatMoment } from '@/components/ui/format-day';
import { Notice } from '@/components/ui/notice';
import { t } from '@/lib/client/words';
import type { Briefing } from '@/lib/contract/views/briefings';

function Lines({ title, lines, links }: Briefing['sections'][number]) {
  return (
    <div className="text-sm">
      <h3 className="font-semibold">{title}</h3>
      <ul className="mt-1 grid list-disc gap-1 pl-4 marker:text-muted">
        {lines.map((line, index) => (
          <li key={index}>
            <AppLink href={links[index] ?? '/today'} prefetch={false} className="hover:underline">
              {line}
            </AppLink>
          </li>
        ))}
      </ul>
    </div>
  );
}

/** What happened leads. The rest is folded, since Today shows it as it is now. */
export function BriefingText({ since, sections, summary, summaryError, summarizing }: Briefing) {
  const [happened, ...stood] = sections;
  return (
    <article className="grid gap-3 text-sm wrap-anywhere">
      {summary && (
        <div>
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
      {happened && (
        <Lines {...happened} title={t('briefings.since', { since: formatMoment(since) })} />
      )}
      <Details label={t('briefings.as-it-stood')}>
        {stood.map((section) => (
          <Lines key={section.title} {...section} />
        ))}
      </Details>
    </article>
  );
}
