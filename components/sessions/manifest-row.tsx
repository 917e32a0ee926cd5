import { Lock, TriangleAlert } from 'lucide-react';
import { AppLink } from '@/components/ui/app-link';
import { Badge } from '@/components/ui/badge';
import { formatPercent } from '@/components/ui/figures';
import { useFileDraft } from '@/components/write/use-file-draft';
import { t } from '@/lib/client/words';
import type { Sessions } from '@/lib/contract/views/sessions';
import { FootprintBar } from './footprint-bar';
import { ManifestMenu } from './manifest-menu';
import { builderHref, useSimulation } from './simulation';
import { useStoredDraft } from './use-stored-draft';

interface Props {
  session: Sessions['sessions'][number];
  view: Sessions;
  /** In tokens, and the same for every row, so that the bars compare. */
  scale: number;
}

export function ManifestRow({ session, view, scale }: Props) {
  const { id, total, threshold, problems } = session;
  const drafts = [useStoredDraft(id), useFileDraft(session.editPath)];
  const href = builderHref(id, useSimulation());
  return (
    <li className="relative grid grid-cols-[minmax(0,1fr)_auto_2rem] items-center gap-x-4 gap-y-2 py-2.5 pr-2 pl-4 hover:bg-raised/40 lg:grid-cols-[minmax(0,2fr)_minmax(0,3fr)_7rem_2rem]">
      <div className="min-w-0">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <AppLink href={href} className="truncate font-medium after:absolute after:inset-0">
            {id}
          </AppLink>
          {session.locked && (
            <Badge icon={Lock}>
              {session.tierRequired && session.tierRequired !== view.tier
                ? t('sessions.needs', { tierRequired: session.tierRequired })
                : t('sessions.not-in-tier')}
            </Badge>
          )}
          {total.percent > threshold.percent && (
            <Badge tone="warn" icon={TriangleAlert}>
              {t('sessions.over-threshold')}
            </Badge>
          )}
          {problems > 0 && <Badge tone="danger">{t('sessions.problem', { problems })}</Badge>}
          {drafts.some(({ draft }) => draft) && (
            <Badge tone="accent">{t('sessions.unsaved-edits')}</Badge>
          )}
        </div>
        <p className="mt-0.5 truncate text-xs text-muted">{session.description || session.path}</p>
      </div>
      <FootprintBar
        className="pointer-events-none h-2.5 max-lg:order-last max-lg:col-span-3 max-lg:mr-2"
        segments={Object.entries(session.layers).map(([layer, tokens]) => ({
          layer,
          label: layer,
          tokens,
        }))}
        scale={scale}
        limit={(threshold.percent / 100) * view.contextWindow}
      />
      <div className="text-right text-xs text-muted tabular-nums">
        <p>
          <span className="text-sm font-medium text-ink">{formatPercent(total.percent)}</span> /{' '}
          {t('sessions.threshold-percent', { percent: threshold.percent })}
        </p>
        <p>{t('sessions.total-tokens', { tokens: total.tokens })}</p>
      </div>
      <div className="relative">
        {view.editable && !session.shipped && <ManifestMenu session={session} />}
      </div>
    </li>
  );
}
