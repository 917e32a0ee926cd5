import { Trash2 } from 'lucide-react';
import { AppLink } from '@/components/ui/app-link';
import { Badge } from '@/components/ui/badge';
import { Code } from '@/components/ui/code';
import { dotted } from '@/components/ui/figures';
import { IconButton } from '@/components/ui/icon-button';
import { RelativeTime } from '@/components/ui/relative-time';
import { SessionLink } from '@/components/workflows/run-sessions';
import { reviewWrite } from '@/components/write/review-write';
import { noteHref } from '@/lib/client/hrefs';
import { rich, t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';
import type { RuleView } from '@/lib/contract/views/rules';

function Record({ before, since, breaches = [], brokenBy, brokenByEdit }: RuleView) {
  if (!before || !since) return null;
  if (!brokenBy && !brokenByEdit)
    return (
      <p className="text-muted">{t('rules.record-unwatched', { sessions: since.sessions })}</p>
    );
  return (
    <>
      <p className="flex flex-wrap items-center gap-2">
        {since.sessions > 0 && (
          <Badge tone={since.broken > 0 ? 'warn' : 'ok'}>
            {since.broken > 0 ? t('rules.still-broken') : t('rules.kept')}
          </Badge>
        )}
        {t('rules.record', {
          brokenBefore: before.broken,
          before: before.sessions,
          brokenSince: since.broken,
          since: since.sessions,
        })}
      </p>
      {breaches.length > 0 && (
        <ul className="grid gap-0.5 border-l pl-3 text-xs text-muted">
          {breaches.map(({ session, at, loaded }) => (
            <li key={session}>
              <SessionLink id={session}>{t('rules.breach', { loaded })}</SessionLink>{' '}
              <RelativeTime time={at} />
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

function RuleItem({ rule }: { rule: RuleView }) {
  const { id, text, path, project, agent, brokenBy, brokenByEdit, createdAt, tokens } = rule;
  const canWrite = useCanWrite();
  const remove = () =>
    reviewWrite({
      title: t('rules.remove'),
      confirmLabel: t('rules.remove'),
      request: { action: { type: 'rule.remove', id } },
    });
  return (
    <li id={id} className="flex items-start gap-2 p-3 text-sm">
      <div className="grid min-w-0 flex-1 grid-cols-1 gap-1.5 wrap-anywhere">
        <p className="font-medium wrap-anywhere">
          {text
            .split(/`([^`]+)`/)
            .map((part, index) => (index % 2 ? <Code key={index}>{part}</Code> : part))}
        </p>
        <Record {...rule} />
        <p className="flex flex-wrap items-center gap-x-3 gap-y-1 text-xs text-muted">
          <Badge>{dotted(project, agent) || t('rules.everywhere')}</Badge>
          {brokenBy && (
            <span>{rich('rules.broken-by', { code: <Code />, command: brokenBy })}</span>
          )}
          {brokenByEdit && (
            <span>{rich('rules.broken-by-edit', { code: <Code />, pattern: brokenByEdit })}</span>
          )}
          <AppLink href={noteHref(path)} className="font-mono hover:underline">
            {path}
          </AppLink>
          <span>{t('rules.tokens', { tokens })}</span>
          {createdAt && <RelativeTime time={createdAt} />}
        </p>
      </div>
      {rule.canRemove && (
        <IconButton icon={Trash2} label={t('rules.remove')} disabled={!canWrite} onClick={remove} />
      )}
    </li>
  );
}

export function RuleList({ rules }: { rules: RuleView[] }) {
  return (
    <ul aria-label={t('rules.title')} className="divide-y rounded-lg border bg-surface">
      {rules.map((rule) => (
        <RuleItem key={rule.id} rule={rule} />
      ))}
    </ul>
  );
}
