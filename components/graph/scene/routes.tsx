import { useMemo } from 'react';
import { QuadraticBezierCurve3, Vector3 } from 'three';
import { sample, withinBudget } from '../layout/edge-budget';
import type { Layout, Point } from '../layout/orbital-layout';
import { linksOf, type Link } from '../layout/topology';
import { routeState } from '../vocabulary';
import { bodyRadius, isLarge, type Emphasis } from './appearance';
import { Paint, Painted } from './painted';
import { mix, type Palette } from './palette';

const UP = new Vector3(0, 1, 0);
const ARROW = 0.02;
const DASH = { on: 0.04, 'one-sided': 0.018, disabled: 0.005 };

/** Rises over the dish and bends to one side, so that the two directions of a pair stay apart. */
export function routeCurve(from: Point, to: Point): QuadraticBezierCurve3 {
  const start = new Vector3().copy(from);
  const end = new Vector3().copy(to);
  const along = end.clone().sub(start);
  const bend = start
    .clone()
    .lerp(end, 0.5)
    .addScaledVector(UP, along.length() * 0.16);
  return new QuadraticBezierCurve3(start, bend.addScaledVector(along.cross(UP), 0.07), end);
}

interface Stroke {
  alpha: number;
  curved: boolean;
  arrow: boolean;
}

function paintRoutes(
  links: Link[],
  layout: Layout,
  palette: Palette,
  strokeOf: (link: Link) => Stroke,
) {
  const paint = new Paint();
  for (const link of links) {
    const from = layout.byId.get(link.edge.from);
    const to = layout.byId.get(link.edge.to);
    if (!from || !to) continue;
    const { alpha, curved, arrow } = strokeOf(link);
    const state = routeState(link.edge);
    const colorAt = (share: number) => {
      if (state === 'on') return mix(palette[from.node.zone], palette[to.node.zone], share);
      return state === 'disabled' ? palette.danger : palette.muted;
    };
    if (!curved) {
      paint.add(from, colorAt(0), alpha * 0.4);
      paint.add(to, colorAt(1), alpha);
      continue;
    }

    const curve = routeCurve(from, to);
    const length = curve.v0.distanceTo(curve.v2);
    const steps = Math.max(8, Math.round(length / DASH[state]));
    for (let step = 0; step < steps; step += state === 'on' ? 1 : 2) {
      for (const share of [step / steps, (step + 1) / steps])
        paint.add(curve.getPoint(share), colorAt(share), alpha);
    }
    if (!arrow) continue;

    const share = Math.max(0.55, 1 - (bodyRadius(to, layout) + (to.hub ? 0.09 : 0.02)) / length);
    const tip = curve.getPoint(share);
    const back = curve.getTangent(share).multiplyScalar(-ARROW);
    const side = back.clone().cross(UP);
    for (const wing of [0.4, -0.4]) {
      paint.add(tip, colorAt(share), Math.min(1, alpha * 1.7));
      paint.add(
        tip.clone().add(back).addScaledVector(side, wing),
        colorAt(share),
        Math.min(1, alpha * 1.7),
      );
    }
  }
  return paint.toGeometry();
}

interface RoutesProps extends Pick<Emphasis, 'focus' | 'matches'> {
  layout: Layout;
  palette: Palette;
  everyEdge: boolean;
}

export function Routes({ layout, palette, focus, matches, everyEdge }: RoutesProps) {
  const drawn = useMemo(() => {
    const links = matches
      ? layout.links.filter(({ edge }) => matches.has(edge.from) && matches.has(edge.to))
      : layout.links;
    return everyEdge ? links : withinBudget(links);
  }, [layout, matches, everyEdge]);

  const dimmed = focus !== null;
  const resting = useMemo(() => {
    const curved = !isLarge(layout);
    const strength = (dimmed ? 0.22 : 1) * (curved ? 1 : drawn.length > 500 ? 0.3 : 0.45);
    const spokeAlpha = drawn.length > 120 ? 0.075 : 0.15;
    return paintRoutes(drawn, layout, palette, ({ spoke, edge }) => {
      const faint = spoke && routeState(edge) !== 'disabled';
      return {
        alpha: strength * (faint ? spokeAlpha : edge.agreed ? 0.6 : 0.36),
        curved,
        arrow: !faint,
      };
    });
  }, [drawn, layout, palette, dimmed]);

  const lit = useMemo(() => {
    const own = focus ? linksOf(layout.links, focus) : [];
    const stroke = {
      alpha: own.length > 200 ? 0.25 : own.length > 40 ? 0.5 : 0.9,
      curved: own.length <= 200,
      arrow: true,
    };
    return paintRoutes(everyEdge ? own : sample(own), layout, palette, () => stroke);
  }, [layout, palette, focus, everyEdge]);

  return (
    <>
      <Painted as="lines" geometry={resting} order={4} />
      <Painted as="lines" geometry={lit} order={5} />
    </>
  );
}
