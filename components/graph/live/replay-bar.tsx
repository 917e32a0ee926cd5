import { Pause, Play, X } from 'lucide-react';
import { TextLink } from '@/components/ui/app-link';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { sessionHref } from '@/lib/client/hrefs';
import { locale, t } from '@/lib/client/words';
import type { Replay } from './use-replay';

const timeOf = (at: string) => new Date(at).toLocaleTimeString(locale, { hourCycle: 'h23' });
const dayOf = (at: string) => new Date(at).toLocaleDateString(locale, { dateStyle: 'medium' });

export function ReplayBar({ replay }: { replay: Replay }) {
  const { session, error, steps, close } = replay;
  return (
    <section
      aria-label={t('graph.replay')}
      className="grid grid-cols-1 gap-1 border-t bg-surface px-4 py-2 text-xs"
    >
      <div className="flex items-center gap-2">
        <h2 className="font-semibold">{t('graph.replay')}</h2>
        {session ? (
          <>
            <TextLink href={sessionHref(session.id)} className="truncate">
              {session.title}
            </TextLink>
            {session.example && <Badge>{t('graph.example')}</Badge>}
            <span className="shrink-0 text-muted max-sm:hidden">{dayOf(session.startedAt)}</span>
          </>
        ) : (
          <p role="status" className="text-muted">
            {error ? t('graph.replay-failed', { message: error.message }) : t('graph.loading')}
          </p>
        )}
        <Button size="sm" variant="ghost" icon={X} className="ml-auto" onClick={close}>
          {t('graph.back-to-live')}
        </Button>
      </div>
      {session && steps === 0 && <p className="text-muted">{t('graph.replay-empty')}</p>}
      {session && steps > 0 && <Scrubber replay={replay} startedAt={session.startedAt} />}
      {session && steps > 0 && session.transcript !== 'whole' && (
        <p className="text-muted">
          {t('graph.replay-approximate', { isGone: session.transcript === 'gone' })}
        </p>
      )}
    </section>
  );
}

function Scrubber({ replay, startedAt }: { replay: Replay; startedAt: string }) {
  const { scene, step, steps, playing, seek, toggle } = replay;
  const load = scene?.load;
  const moment = `${timeOf(load?.at ?? startedAt)} · ${load ? t('graph.loads', { agent: load.agent }) : t('graph.starts')}`;
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
      <Button size="sm" icon={playing ? Pause : Play} className="w-22" onClick={toggle}>
        {playing ? t('graph.pause') : t('graph.play')}
      </Button>
      <input
        type="range"
        aria-label={t('graph.replay-position')}
        aria-valuetext={moment}
        min={0}
        max={steps}
        value={step}
        onChange={({ target }) => seek(target.valueAsNumber)}
        className="h-6 min-w-32 flex-1 accent-accent"
      />
      <p className="flex w-72 gap-3 tabular-nums">
        <span className="shrink-0 text-muted">{t('graph.of', { step, steps })}</span>
        <span className="truncate">{moment}</span>
      </p>
    </div>
  );
}
