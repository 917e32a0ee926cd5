import { Pause, Play, X } from 'lucide-react';
import { sessionHref } from '@/components/live/wording';
import { AppLink } from '@/components/ui/app-link';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import type { Replay } from './use-replay';

const timeOf = (at: string) => new Date(at).toLocaleTimeString('en-GB');
const dayOf = (at: string) => new Date(at).toLocaleDateString('en-GB', { dateStyle: 'medium' });

export function ReplayBar({ replay }: { replay: Replay }) {
  const { session, error, steps, close } = replay;
  return (
    <section
      aria-label="Replay"
      className="grid grid-cols-1 gap-1 border-t bg-surface px-4 py-2 text-xs"
    >
      <div className="flex items-center gap-2">
        <h2 className="font-semibold">Replay</h2>
        {session ? (
          <>
            <AppLink
              href={sessionHref(session.id)}
              className="truncate text-accent hover:underline"
            >
              {session.title}
            </AppLink>
            {session.example && <Badge>Example</Badge>}
            <span className="shrink-0 text-muted max-sm:hidden">{dayOf(session.startedAt)}</span>
          </>
        ) : (
          <p role="status" className="text-muted">
            {error ? `This session cannot be replayed. ${error.message}` : 'Loading…'}
          </p>
        )}
        <Button size="sm" variant="ghost" icon={X} className="ml-auto" onClick={close}>
          Back to live
        </Button>
      </div>
      {session && steps === 0 && <p className="text-muted">This session loaded no agent.</p>}
      {session && steps > 0 && <Scrubber replay={replay} startedAt={session.startedAt} />}
      {session && steps > 0 && session.transcript !== 'whole' && (
        <p className="text-muted">
          Its transcript is {session.transcript === 'gone' ? 'gone' : 'too long to read whole'}, so
          each agent shows once, when it was last loaded.
        </p>
      )}
    </section>
  );
}

function Scrubber({ replay, startedAt }: { replay: Replay; startedAt: string }) {
  const { scene, step, steps, playing, seek, toggle } = replay;
  const load = scene?.load;
  const moment = `${timeOf(load?.at ?? startedAt)} · ${load ? `loads ${load.agent}` : 'starts'}`;
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
      <Button size="sm" icon={playing ? Pause : Play} className="w-20" onClick={toggle}>
        {playing ? 'Pause' : 'Play'}
      </Button>
      <input
        type="range"
        aria-label="Position in the session"
        aria-valuetext={moment}
        min={0}
        max={steps}
        value={step}
        onChange={({ target }) => seek(target.valueAsNumber)}
        className="h-6 min-w-32 flex-1 accent-accent"
      />
      <p className="flex w-72 gap-3 tabular-nums">
        <span className="shrink-0 text-muted">
          {step} of {steps}
        </span>
        <span className="truncate">{moment}</span>
      </p>
    </div>
  );
}
