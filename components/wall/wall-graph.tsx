import { LazyGraphCanvas, useWebGl } from '@/components/graph/lazy-graph-canvas';
import { isAgent } from '@/components/graph/vocabulary';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { Activity } from '@/lib/contract/views/graph';
import { useRems } from './use-rems';

export function WallGraph({ activity }: { activity?: Activity }) {
  const { data: graph, error } = useView('graph');
  const [measure, { rem }] = useRems();
  const webGl = useWebGl();
  const working = activity?.working.map(({ agent }) => agent).join(', ');
  return (
    <section
      ref={measure}
      aria-label={t('wall.agents')}
      className="grid min-h-0 flex-1 grid-cols-1 grid-rows-1 place-items-center overflow-hidden rounded-xl border"
    >
      {graph && webGl ? (
        <LazyGraphCanvas
          graph={graph}
          activity={activity}
          interactive={false}
          labelled="in-play"
          labelScale={Math.max(1, rem / 15)}
        />
      ) : (
        <p className="line-clamp-4 px-8 text-center text-lg text-muted">
          {graph
            ? t('wall.no-webgl', {
                count: graph.nodes.filter(isAgent).length,
                working: working || t('wall.none'),
              })
            : (error?.message ?? t('wall.loading'))}
        </p>
      )}
    </section>
  );
}
