import { CircleDashed } from 'lucide-react';
import { Markdown } from '@/components/ui/markdown';
import { Section } from '@/components/ui/section';
import { t } from '@/lib/client/words';
import type { JobView } from '@/lib/contract/views/jobs';

/** The page's title has the first line already, and the criteria have their own list. */
function restOf({ asked, criteria }: JobView, title: string): string {
  const words = (line: string) => line.replace(/^\s*(?:[-*+]|\d+\.|#+)\s+(?:\[.\]\s+)?/, '').trim();
  return asked
    .split('\n')
    .filter((line, at) => at > 0 || !title.endsWith(words(line)))
    .filter((line) => !criteria.some(({ text }) => text === words(line)))
    .join('\n')
    .trim();
}

export function Asked({ job, title }: { job: JobView; title: string }) {
  const { todo, criteria } = job;
  const rest = restOf(job, title);
  if (!rest && criteria.length === 0) return null;
  return (
    <Section
      title={t('job-page.asked')}
      actions={todo && <span className="font-mono wrap-anywhere">{todo.key ?? todo.path}</span>}
    >
      <div
        role="group"
        aria-label={t('job-page.asked')}
        tabIndex={0}
        className="grid max-h-80 grid-cols-1 gap-3 overflow-y-auto text-sm"
      >
        {rest && <Markdown>{rest}</Markdown>}
        {criteria.length > 0 && (
          <ul aria-label={t('job-page.criteria')} className="grid grid-cols-1 gap-2">
            {criteria.map(({ text, evidence }, index) => (
              <li key={index} className="flex gap-2 wrap-anywhere">
                <CircleDashed aria-hidden className="mt-0.5 size-4 shrink-0 text-muted" />
                <div className="min-w-0">
                  <p>{text}</p>
                  {(evidence || job.state !== 'working') && (
                    <p className="text-xs text-muted">
                      {evidence
                        ? t('job-page.criterion-word', { evidence })
                        : t('job-page.criterion-no-word')}
                    </p>
                  )}
                </div>
              </li>
            ))}
          </ul>
        )}
      </div>
    </Section>
  );
}
