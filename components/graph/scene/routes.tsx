import { useMemo } from 'react';
import { QuadraticBezierCurve3, Vector3 } from 'three';
import { sample, withinBudget } from '../layout/edge-budget';
import type { Body, Layout, Point } from '../layout/orbital-layout';
import { linksOf, type Link } from '../layout/topology';
import { routeState } from '../vocabulary';
import { Hairlines, Ribbons, type Strokes } from './lines';
import { Paint } from './painted';
import { mix, type Palette } from './palette';
import type { SceneProps } from './scene-props';

const DASH = { on: 0.045, 'one-sided': 0.012, disabled: 0.005 };
const SKETCH_STEPS = 5;
const MANY_ROUTES = 120;
/** An agent with more routes than this has them drawn straight. */
const MOST_CURVES = 200;
/** About how much the camera shortens heights and depths. */
const FORESHORTENING = 0.35;

const isFaint = ({ spoke, edge }: Link) => spoke && routeState(edge) !== 'disabled';

const apparentLength = (a: Point, b: Point) =>
  Math.hypot(a.x - b.x, (a.y - b.y - (a.z - b.z)) * FORESHORTENING);

/** Rises over its layer and bends to one side, so that the two directions of a pair stay apart. */
export function routeCurve(from: Point, to: Point): QuadraticBezierCurve3 {
  const start = new Vector3().copy(from);
  const end = new Vector3().copy(to);
  const { x, y, z } = end.clone().sub(start);
  const aside = new Vector3(0.03 * y - 0.05 * z, 0.22 * Math.hypot(x, z), 0.12 * x);
  return new QuadraticBezierCurve3(start, start.clone().lerp(end, 0.5).add(aside), end);
}

interface Stroke {
  alpha: number;
  /** A sketch follows the curve in a few pieces, with no dashes and no arrowhead. */
  shape: 'straight' | 'sketch' | 'curve';
}

function paintRoutes(
  links: Link[],
  byId: Layout['byId'],
  palette: Palette,
  strokeOf: (link: Link) => Stroke,
): Strokes {
  const [segments, arrows] = [new Paint(), new Paint()];
  for (const link of links) {
    const from = byId.get(link.edge.from);
    const to = byId.get(link.edge.to);
    if (!from || !to) continue;
    const { alpha, shape } = strokeOf(link);
    const state = routeState(link.edge);
    const colorAt = (share: number) => {
      if (state === 'on') return mix(palette[from.node.zone], palette[to.node.zone], share);
      return state === 'disabled' ? palette.danger : palette.muted;
    };
    if (shape === 'straight') {
      // Faintest where many meet: at a hub, or else at the sender.
      segments.add(from, colorAt(0), to.hub ? alpha : alpha * 0.4);
      segments.add(to, colorAt(1), to.hub ? alpha * 0.4 : alpha);
      continue;
    }

    const curve = routeCurve(from, to);
    const dashed = shape === 'curve' && state !== 'on';
    const strength = shape === 'sketch' && state === 'one-sided' ? alpha / 2 : alpha;
    const steps =
      shape === 'sketch'
        ? SKETCH_STEPS
        : Math.max(8, Math.round(apparentLength(from, to) / DASH[state]));
    for (let step = 0; step < steps; step += dashed ? 2 : 1) {
      for (const share of [step / steps, (step + 1) / steps])
        segments.add(curve.getPoint(share), colorAt(share), strength);
    }
    if (shape === 'sketch') continue;
    const tip = arrowShare(curve, to);
    for (const share of [tip - 0.02, tip])
      arrows.add(curve.getPoint(share), colorAt(share), Math.min(1, alpha * 1.7));
  }
  return { segments, arrows };
}

/** How far along the route its arrowhead is: just short of the receiver, and further from a hub, where many meet. */
function arrowShare(curve: QuadraticBezierCurve3, to: Body): number {
  const clear = to.radius * (to.hub ? 3 : 1.8);
  let share = 0.99;
  while (share > 0.55 && apparentLength(curve.getPoint(share), to) < clear) share -= 0.01;
  return share;
}

export function Routes(props: SceneProps & { everyEdge?: boolean }) {
  const { layout, palette, moving, everyEdge } = props;
  const { focus, matches } = props.emphasis;
  const { links, byId, large } = layout;
  const drawn = useMemo(() => {
    const passing = matches
      ? links.filter(({ edge }) => matches.has(edge.from) && matches.has(edge.to))
      : links;
    return everyEdge ? passing : withinBudget(passing);
  }, [links, matches, everyEdge]);

  const dimmed = focus !== null;
  const resting = useMemo(() => {
    const strength = (dimmed ? 0.22 : 1) * (!large ? 1 : drawn.length > 500 ? 0.22 : 0.45);
    const spokeAlpha = drawn.length > MANY_ROUTES ? 0.08 : drawn.length > 20 ? 0.18 : 0.45;
    const paint = (chosen: Link[], shape: Stroke['shape']) =>
      paintRoutes(chosen, byId, palette, (link) =>
        isFaint(link)
          ? { alpha: strength * spokeAlpha, shape: 'straight' }
          : { alpha: strength * (link.edge.agreed ? 0.6 : 0.36), shape },
      );
    if (large) return { quick: paint(drawn, 'straight') };
    // Many spokes are barely seen, and being long they cost more than all other routes.
    const sketched = drawn.length > MANY_ROUTES ? drawn.filter((link) => !isFaint(link)) : drawn;
    return { quick: paint(sketched, 'sketch'), full: paint(drawn, 'curve') };
  }, [drawn, byId, large, palette, dimmed]);

  const own = useMemo(() => (focus ? linksOf(links, focus) : []), [links, focus]);
  const many = own.length > MOST_CURVES;
  const lit = useMemo(() => {
    const stroke: Stroke = many
      ? { alpha: 0.25, shape: 'straight' }
      : { alpha: own.length > 40 ? 0.45 : 0.9, shape: 'curve' };
    return paintRoutes(everyEdge ? own : sample(own), byId, palette, () => stroke);
  }, [own, many, byId, palette, everyEdge]);

  return (
    <>
      <Hairlines strokes={resting.quick} order={4} visible={moving || !resting.full} />
      {resting.full && <Ribbons strokes={resting.full} order={4} visible={!moving} />}
      {many ? (
        <Hairlines strokes={lit} order={5} />
      ) : (
        <Ribbons strokes={lit} order={5} width={own.length > 40 ? 1 : 1.4} />
      )}
    </>
  );
}
