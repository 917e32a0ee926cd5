import { runHref } from '@/components/workflows/links';
import { AppLink } from '@/components/ui/app-link';
import { Section } from '@/components/ui/section';
import { setQueryParams } from '@/lib/client/location';
import { t } from '@/lib/client/words';
import type { ProposalView } from '@/lib/contract/views/learning';

const LINK = 'text-left font-mono text-xs text-accent hover:underline';

export function Evidence({
  proposal: { observed, evidence, trigger },
}: {
  proposal: ProposalView;
}) {
  if (!observed && evidence.length === 0) return null;
  return (
    <Section
      title={t('learning.evidence')}
      actions={trigger && t('learning.trigger', { trigger })}
      flush
    >
      <ul className="divide-y wrap-anywhere">
        {observed && <li className="px-4 py-2.5 whitespace-pre-wrap">{observed}</li>}
        {evidence.map(({ text, run, path, line }, index) => (
          <li key={index} className="flex flex-wrap items-baseline gap-x-3 px-4 py-2">
            <span className="mr-auto">{text}</span>
            {run && (
              <AppLink href={runHref(run)} className={LINK}>
                {t('learning.run', { run })}
              </AppLink>
            )}
            {path && (
              <button
                type="button"
                className={LINK}
                onClick={() => setQueryParams({ file: path }, { push: true })}
              >
                {line ? `${path}:${line}` : path}
              </button>
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}
