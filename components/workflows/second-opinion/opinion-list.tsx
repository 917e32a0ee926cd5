import { Bot } from 'lucide-react';
import { useState } from 'react';
import { AppLink } from '@/components/ui/app-link';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { lazyDialog } from '@/components/ui/lazy';
import { ListSection } from '@/components/ui/list-section';
import { runHref } from '@/lib/client/hrefs';
import { t } from '@/lib/client/words';
import type { Opinion, Opinions } from '@/lib/contract/views/opinions';
import type { Comments } from '../answer-draft';
import { ModelFinding } from './model-finding';

const AskDialog = lazyDialog(() => import('./ask-dialog'));

function OneOpinion({ opinion, comments }: { opinion: Opinion; comments?: Comments }) {
  const { run, by, state, reason, isStale, summary, findings, unread } = opinion;
  return (
    <li className="grid grid-cols-1 gap-2 px-4 py-3">
      <p className="flex flex-wrap items-center gap-2 text-sm">
        <Bot aria-hidden className="size-4 text-muted" />
        <AppLink href={runHref(run)} className="font-medium hover:underline">
          {by}
        </AppLink>
        <Badge tone={state === 'failed' ? 'danger' : 'neutral'}>
          {t('opinions.state', { state, count: findings.length })}
        </Badge>
        {isStale && <Badge>{t('opinions.stale')}</Badge>}
      </p>
      {!isStale && (
        <>
          {(reason ?? summary) && (
            <p className="text-sm wrap-anywhere whitespace-pre-wrap text-muted">
              {reason ?? summary}
            </p>
          )}
          {unread.length > 0 && (
            <p className="text-xs wrap-anywhere text-warn">
              {t('opinions.unread', { files: unread.join(', ') })}
            </p>
          )}
          {findings.map((finding, index) => (
            <ModelFinding key={index} finding={{ ...finding, by }} comments={comments} />
          ))}
        </>
      )}
    </li>
  );
}

interface Props extends Opinions {
  run: string;
  commit?: string;
  comments?: Comments;
}

export function OpinionList({ run, commit, opinions, asking, comments }: Props) {
  const [isAsking, setIsAsking] = useState(false);
  const button = asking && (
    <Button icon={Bot} className="justify-self-start" onClick={() => setIsAsking(true)}>
      {t('opinions.ask')}
    </Button>
  );
  return (
    <>
      {opinions.length === 0 ? (
        button
      ) : (
        <ListSection title={t('opinions.title')} actions={button}>
          {opinions.map((opinion) => (
            <OneOpinion key={opinion.run} opinion={opinion} comments={comments} />
          ))}
        </ListSection>
      )}
      {isAsking && asking && (
        <AskDialog run={run} commit={commit} {...asking} onClose={() => setIsAsking(false)} />
      )}
    </>
  );
}
