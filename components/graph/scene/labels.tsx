import { useFrame, useThree } from '@react-three/fiber';
import { useEffect, useMemo } from 'react';
import { LabelBoard, type Box } from '../layout/label-placement';
import { onDish, type Body, type Layout } from '../layout/orbital-layout';
import { nodeName, zoneColor } from '../vocabulary';
import { isLarge, isProminent, project, projectBody, type Emphasis } from './appearance';
import { LabelPool, type Caption } from './label-pool';
import { isInPlay, isLabelled, withSessions } from './live-captions';
import { RIM } from './regions';

const FONT_SIZE = 12;
const COUNT = new Intl.NumberFormat('en');
const LIMITS = { small: { labels: 140, attempts: 300 }, large: { labels: 36, attempts: 120 } };
// Shares of a region's arc at which its name may sit.
const REGION_ANCHORS = [0.5, 0.4, 0.6, 0.25, 0.75];

/** The focus and the hubs, then live work, then the used, then the most connected. Hovering dims labels but does not move them. */
function rank(layout: Layout, emphasis: Emphasis): Body[] {
  const { selected, matches, lit } = emphasis;
  const scarce = isLarge(layout) || emphasis.focus === selected;
  const urgency = ({ node: { id }, hub }: Body) => {
    if (id === selected || (scarce && id === emphasis.focus)) return 4;
    if (hub || id === emphasis.latest) return 3;
    if ((scarce && lit?.has(id)) || isInPlay(id, emphasis)) return 2;
    return emphasis.use?.has(id) ? 1 : 0;
  };
  const byUrgency: Body[][] = [[], [], [], [], []];
  for (const body of layout.bodies) {
    const { id } = body.node;
    if (!matches || matches.has(id) || lit?.has(id)) byUrgency[urgency(body)]?.push(body);
  }
  return ([] as Body[]).concat(...byUrgency.reverse());
}

function captionOf(
  { node, hub }: Body,
  emphasis: Emphasis,
  scale: number,
  crowded: boolean,
): Caption {
  return {
    kind: 'agent',
    opaque: crowded,
    id: node.id,
    text: nodeName(node),
    note: [
      node.version && `v${node.version}`,
      node.status && `· ${node.status}`,
      emphasis.working.has(node.id) && '· working',
    ]
      .filter(Boolean)
      .join(' '),
    color:
      isProminent(node.id, emphasis) && !node.status ? 'var(--color-ink)' : 'var(--color-muted)',
    size: Math.round((FONT_SIZE + (hub ? 2 : 0)) * scale),
    weight: hub ? 600 : 400,
  };
}

interface LabelsProps {
  host: HTMLElement;
  layout: Layout;
  emphasis: Emphasis;
  scale: number;
}

export function Labels({ host, layout, emphasis, scale }: LabelsProps) {
  const invalidate = useThree((state) => state.invalidate);
  const pool = useMemo(() => new LabelPool(host), [host]);
  const ranked = useMemo(() => rank(layout, emphasis), [layout, emphasis]);

  useEffect(() => invalidate(), [ranked, scale, invalidate]);
  useEffect(() => {
    const refresh = () => {
      pool.remeasure();
      invalidate();
    };
    document.fonts.addEventListener('loadingdone', refresh);
    return () => {
      document.fonts.removeEventListener('loadingdone', refresh);
      pool.show([]);
    };
  }, [pool, invalidate]);

  useFrame(({ camera, size }) => {
    camera.updateMatrixWorld();
    const limits = isLarge(layout) ? LIMITS.large : LIMITS.small;
    const board = new LabelBoard(size.width, size.height);
    const placed: { caption: Caption; box: Box }[] = [];
    const place = (caption: Caption, x: number, y: number, radius: number) => {
      const box = board.place({ x, y, radius, ...pool.measure(caption) });
      if (box) placed.push({ caption, box });
      return box !== null;
    };

    const visible = [];
    for (const body of ranked) {
      const spot = projectBody(body, layout, camera, size);
      if (spot && visible.push({ body, ...spot }) >= limits.attempts) break;
    }
    // Where nodes are packed, keeping clear of them all would leave no room for any label.
    const roomy = (size.width * size.height) / visible.length > 7000 * scale;
    for (const { body, x, y, radius } of visible) {
      if (roomy || body.hub || isInPlay(body.node.id, emphasis))
        board.reserve({ x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius });
    }

    for (const { zone, count, start, end } of layout.regions) {
      if (zone === 'core') continue;
      const color = zoneColor(zone);
      const text = zone.toUpperCase();
      const caption: Caption = {
        kind: 'region',
        opaque: true,
        id: zone,
        text,
        note: COUNT.format(count),
        color,
        size: 12 * scale,
        weight: 600,
      };
      REGION_ANCHORS.some((share) => {
        const spot = project(onDish(RIM + 0.03, start + (end - start) * share), camera, size);
        return spot && place(caption, spot.x, spot.y, 0);
      });
    }
    for (const { body, x, y, radius } of visible) {
      if (placed.length >= limits.labels) break;
      if (!isLabelled(body, emphasis)) continue;
      const caption = captionOf(body, emphasis, scale, isLarge(layout));
      place(withSessions(caption, body, emphasis), x, y, radius + 2);
    }
    pool.show(placed);
  });

  return null;
}
