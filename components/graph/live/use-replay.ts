import { useEffect, useMemo, useState } from 'react';
import { useQueryParam } from '@/lib/client/use-query-param';
import { useView } from '@/lib/client/use-view';
import type { Activity } from '@/lib/contract/views/graph';

const STEP_MS = 900;

/** The session that `?replay=` names, as far as the scrubber has gone. Null when there is none. */
export function useReplay() {
  const [id, setId] = useQueryParam('replay');
  const { data: session, error } = useView('live/{id}', id ? { id, limit: 1 } : null);
  const [moved, setMoved] = useState<{ id: string | null; step: number; playing: boolean }>();
  const position = moved?.id === id ? moved : undefined;
  const steps = session?.loads.length ?? 0;
  // It opens at its end, which shows all that the session loaded without anything moving.
  const step = Math.min(position?.step ?? steps, steps);
  const playing = !!position?.playing && step < steps;

  useEffect(() => {
    if (!playing) return;
    const timer = setTimeout(
      () => setMoved({ id, step: step + 1, playing: step + 1 < steps }),
      STEP_MS,
    );
    return () => clearTimeout(timer);
  }, [id, step, steps, playing]);

  const scene = useMemo(() => {
    if (!session) return undefined;
    const loaded = new Set(session.loads.slice(0, step).map(({ agent }) => agent));
    const { title, type, project } = session;
    const activity: Activity = {
      working: [],
      signals: [],
      sessions: [{ id: session.id, title, type, project, status: 'ended', agents: [...loaded] }],
    };
    return { loaded, activity, load: session.loads[step - 1] };
  }, [session, step]);

  if (!id) return null;
  return {
    session,
    error,
    scene,
    step,
    steps,
    playing,
    seek: (to: number) => setMoved({ id, step: to, playing: false }),
    toggle: () => setMoved({ id, step: step === steps ? 0 : step, playing: !playing }),
    close: () => setId(null),
  };
}

export type Replay = NonNullable<ReturnType<typeof useReplay>>;
