import { mayRead } from '@/lib/access/policy';
import { mentionsHidden } from '@/lib/access/redaction';
import type { Viewer, WriteContext } from '@/lib/access/viewer';
import { decode, encode, encodingName } from '@/lib/base/text/encoding';
import type { Brain } from '@/lib/brain/brain';
import { sessionsOf } from '@/lib/brain/manifests';
import { overlay } from '@/lib/brain/overlay';
import { inform, warn, type FileEdit, type Plan } from '@/lib/brain/plan';
import { activeTierOf } from '@/lib/brain/public-facts';
import { routingOf, type RouteSetting } from '@/lib/brain/routing';
import { allOf, say } from '@/lib/contract/message';
import type { Effect, WriteRequest } from '@/lib/contract/write';
import { tierEffects } from '@/lib/features/gates/effects';
import { unreadRemovalEffects } from '@/lib/features/live/measured';
import { resolveSession, type Simulation } from '@/lib/features/sessions/resolve';
import { thresholdOf } from '@/lib/features/sessions/threshold';
import { simulationOf, visibleSessions } from '@/lib/features/sessions/visibility';
import { windowFor } from '@/lib/features/sessions/window';

/** How a session's footprint changes in one kind of boot. What `boot` leaves unset is as it really is. */
function footprintEffect(
  before: Brain,
  after: Brain,
  viewer: Viewer,
  id: string,
  boot: Partial<Simulation>,
): Effect | undefined {
  const measure = (brain: Brain) => {
    const session = sessionsOf(brain).get(id);
    if (!session) return undefined;
    const window = windowFor({ brain, viewer }).tokens;
    const simulation = { tier: boot.tier ?? activeTierOf(brain), project: boot.project, window };
    const { total } = resolveSession(brain, session, simulation);
    return { ...total, limit: thresholdOf(brain, session).percent };
  };
  const [was, now] = [measure(before), measure(after)];
  if (
    !now ||
    (was?.tokens === now.tokens && was.percent === now.percent && was.limit === now.limit)
  )
    return undefined;
  const change = now.tokens - (was?.tokens ?? now.tokens);
  const over = now.percent > now.limit;
  const text = say('api.footprint-effect', {
    id,
    moves: change === 0 ? 'no' : change > 0 ? 'up' : 'down',
    percent: now.percent,
    tokens: Math.abs(change),
    over,
    limit: now.limit,
  });
  return { tone: over ? 'warn' : 'info', text };
}

/** The simulated boot comes first. The real one follows wherever its figures differ. */
function footprintEffects(
  before: Brain,
  after: Brain,
  viewer: Viewer,
  simulate: WriteRequest['simulate'] = {},
): Effect[] {
  const simulation =
    simulate.tier || simulate.project
      ? simulationOf(before, viewer, simulate.tier, simulate.project)
      : undefined;
  const real = { tier: viewer.role === 'fork' ? viewer.tier : undefined };
  const setting = allOf([
    ...(simulate.tier ? [say('api.the-tier', { tier: simulation?.tier })] : []),
    ...(simulate.project ? [say('api.the-project', { project: simulate.project })] : []),
  ]);
  return visibleSessions(after, viewer).flatMap(({ id }): Effect[] => {
    const actual = footprintEffect(before, after, viewer, id, real);
    const simulated = simulation && footprintEffect(before, after, viewer, id, simulation);
    return [
      ...(simulated
        ? [{ ...simulated, text: say('api.with', { setting, text: simulated.text }) }]
        : []),
      ...(actual && String(actual.text) !== String(simulated?.text) ? [actual] : []),
      ...unreadRemovalEffects({ brain: before, viewer }, after, id),
    ];
  });
}

function routeEffect(from: string, to: string, setting: RouteSetting | undefined): Effect {
  const { enabled = true, signals } = setting ?? {};
  if (!enabled) return warn(say('api.can-send-nothing', { from, to }));
  if (!signals) return inform(say('api.effect-route-all-signals', { from, to }));
  if (signals.length === 0) return inform(say('api.effect-route-replies-only', { from, to }));
  return inform(say('api.can-send-only', { from, signals: signals.join(', '), to }));
}

function routeEffects(before: Brain, after: Brain): Effect[] {
  const [was, now] = [routingOf(before).settings, routingOf(after).settings];
  return [...new Map([...was, ...now])].flatMap(([key, { from, to }]) => {
    const effect = routeEffect(from, to, now.get(key));
    return was.has(key) && String(routeEffect(from, to, was.get(key)).text) === String(effect.text)
      ? []
      : [effect];
  });
}

function encodingEffects(brain: Brain, { path, text, encoding }: FileEdit): Effect[] {
  const was = brain.file(path)?.encoding;
  if (!was || text === null) return [];
  const now = decode(encode(text, encoding ?? was))?.encoding;
  if (!now) return [];
  const [from, to] = [encodingName(was), encodingName(now)];
  // ASCII is the same bytes in Windows-1252 and in UTF-8.
  const onlyAscii = was.charset === 'windows-1252' && !/[^\0-\x7f]/.test(text);
  if (String(from) !== String(to) && !onlyAscii)
    return [warn(say('api.encoding-changes', { path, from, to }))];
  if (!was.damage || (now.damage && now.damage.lines.size >= was.damage.lines.size)) return [];
  return [warn(say('api.effect-invalid-bytes-lost', { path, from }))];
}

/** Found by running the same rules on the brain as it is and as it would be. */
export function effectsOf(
  { brain, viewer }: WriteContext,
  plan: Plan,
  simulate?: WriteRequest['simulate'],
): Effect[] {
  const after = overlay(brain, plan.edits ?? []);
  const found = [
    ...(plan.effects ?? []),
    ...(plan.edits ?? [])
      .filter(({ path }) => mayRead(brain, viewer, path))
      .flatMap((edit) => encodingEffects(brain, edit)),
    ...tierEffects(brain, after, viewer),
    ...routeEffects(brain, after),
    ...footprintEffects(brain, after, viewer, simulate),
  ].filter(({ text }) => !mentionsHidden(brain, viewer, text));
  return [...(plan.gatedEffects ?? []), ...found];
}
