import { saidHref } from '@/components/notes/place';
import { AppLink, TextLink } from '@/components/ui/app-link';
import { Badge } from '@/components/ui/badge';
import { ListSection } from '@/components/ui/list-section';
import { runHref } from '@/lib/client/hrefs';
import { openFile } from '@/lib/client/location';
import { t } from '@/lib/client/words';
import type { ProposalView } from '@/lib/contract/views/learning';

const LINK = 'text-left font-mono text-xs text-accent hover:underline';

function Quote({ quote }: { quote: ProposalView['quotes'][number] }) {
  const { session, run, turn, text, isDeniedCommand } = quote;
  const href = saidHref({ session: session ?? undefined, run, turn, quote: text });
  return (
    <li className="flex flex-wrap items-baseline gap-x-3 gap-y-1 px-4 py-2">
      {isDeniedCommand ? (
        <span className="mr-auto">
          <Badge>{t('corrections.denied')}</Badge> <code className="text-xs">{text}</code>
        </span>
      ) : (
        <blockquote className="mr-auto border-l-2 pl-3">{text}</blockquote>
      )}
      {href && (
        <TextLink href={href} className="text-xs">
          {run ? t('corrections.open-job') : t('corrections.open-session')}
        </TextLink>
      )}
    </li>
  );
}

export function Evidence({ observed, evidence, trigger, quotes }: ProposalView) {
  if (!observed && evidence.length === 0) return null;
  return (
    <ListSection
      title={t('learning.evidence')}
      actions={trigger && t('learning.trigger', { trigger })}
      className="wrap-anywhere"
    >
      {observed && <li className="px-4 py-2.5 whitespace-pre-wrap">{observed}</li>}
      {quotes.map((quote, index) => (
        <Quote key={index} quote={quote} />
      ))}
      {trigger === 'correction' && quotes.length === 0 && (
        <li className="px-4 py-2.5 text-muted">{t('corrections.quotes-gone')}</li>
      )}
      {evidence.map(({ text, run, path, line }, index) => (
        <li key={index} className="flex flex-wrap items-baseline gap-x-3 px-4 py-2">
          <span className="mr-auto">{text}</span>
          {run && (
            <AppLink href={runHref(run)} className={LINK}>
              {t('learning.run', { run })}
            </AppLink>
          )}
          {path && (
            <button type="button" className={LINK} onClick={() => openFile(path)}>
              {line ? `${path}:${line}` : path}
            </button>
          )}
        </li>
      ))}
    </ListSection>
  );
}
