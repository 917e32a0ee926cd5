import type { Planner } from '@/lib/access/feature';
import { nodeFor } from '@/lib/access/names';
import { notFound } from '@/lib/access/policy';
import type { WriteContext } from '@/lib/access/viewer';
import { addItem, removeAt, setSource, setValue } from '@/lib/base/yaml/edit';
import { spell, spellList } from '@/lib/base/yaml/spell';
import { yamlFile } from '@/lib/brain/documents';
import { brokenRule, matrixOf, maySignal, nodeNamed, routeKey } from '@/lib/brain/matrix';
import { inform, NO_CHANGE } from '@/lib/brain/plan';
import { CORE, rosterOf } from '@/lib/brain/roster';
import { ROUTING_FILE, routingOf, type RouteSetting } from '@/lib/brain/routing';
import { say } from '@/lib/contract/message';
import { forbidden, invalid } from '@/lib/contract/refusals';

// In English: the text of a file.
const NEW_TABLE = `# Narrows the routes that the agents' ipc blocks agree on. It can never widen them.
version: 1
routes:
`;

function endOf({ brain, viewer }: WriteContext, name: string): string {
  const id = nodeNamed(rosterOf(brain), name);
  if (id && nodeFor(brain, viewer, id) === id) return id;
  if (viewer.role !== 'fork') throw notFound('agent');
  // The same answer for the core, a hidden agent and a name that is nobody's.
  throw forbidden('graph.route-edit-forbidden', { core: CORE });
}

function checkSignals({ brain }: WriteContext, from: string, signals: string[]): void {
  const extra = signals.find((signal) => !maySignal(brain, from, signal));
  if (extra) throw invalid('graph.signal-not-declared', { from, extra });
}

const withoutRoute = (text: string, { indexes }: RouteSetting) =>
  indexes.reduceRight((rest, index) => removeAt(rest, ['routes', index]), text);

type Setting = Pick<RouteSetting, 'enabled' | 'signals'>;

/** What happens to a route, by comparing it before and after. Undefined if nothing does. */
function describeChange(
  before: Setting | undefined,
  after: Setting,
  needsLine: boolean,
  [from, to]: [string, string],
) {
  if (after.enabled !== (before?.enabled ?? true))
    return after.enabled
      ? say('graph.route-turned-on', { from, to })
      : say('graph.route-turned-off', { from, to });
  const addsTo = (some?: string[], others?: string[]) =>
    !!others && (!some || some.some((signal) => !others.includes(signal)));
  const gains = addsTo(after.signals, before?.signals);
  const loses = addsTo(before?.signals, after.signals);
  if (gains && loses) return say('graph.route-signals-changed', { from, to });
  if (gains) return say('graph.route-widened', { from, to });
  if (loses) return say('graph.route-narrowed', { from, to });
  return !before && needsLine ? say('graph.route-drawn', { from, to }) : undefined;
}

export const planRoute: Planner<'route.set'> = (context, action) => {
  const { brain } = context;
  const [from, to] = [endOf(context, action.from), endOf(context, action.to)];
  if (from === to) throw invalid('graph.route-ends-identical');
  const rule = brokenRule(brain, from, to);
  if (rule) throw invalid('graph.route-outside-matrix', { rule });

  const key = routeKey(from, to);
  const current = routingOf(brain).settings.get(key);
  const { enabled } = action;
  const given = action.signals?.map((signal) => signal.toUpperCase());
  checkSignals(context, from, given ?? []);
  const signals = action.signals === undefined ? current?.signals : given;
  // A line is needed to narrow a route, or to draw one that both ends allow only through "*".
  const needed = !enabled || signals !== undefined || !matrixOf(brain).names(from, to);

  const summary = describeChange(current, { enabled, signals }, needed, [from, to]);
  if (!summary) return NO_CHANGE;

  const file = yamlFile(brain, ROUTING_FILE);
  let text = file?.text ?? NEW_TABLE;
  const item = ['routes', current?.indexes[0] ?? 0];
  const editsInPlace = current && needed && !current.unclear;
  if (current && !editsInPlace) text = withoutRoute(text, current);
  if (editsInPlace) {
    if (enabled !== current.enabled) text = setValue(text, [...item, 'enabled'], enabled);
    if (given) text = setSource(text, [...item, 'signals'], spellList(given));
    else if (!signals) text = removeAt(text, [...item, 'signals']);
  } else if (needed) {
    // In English: the text of a file.
    const narrowed = signals ? `, signals: ${spellList(signals)}` : '';
    // In English: the text of a file.
    text = addItem(
      text,
      ['routes'],
      `{ from: ${spell(from)}, to: ${spell(to)}, enabled: ${enabled}${narrowed} }`,
    );
  }

  return {
    summary,
    edits: [{ path: file?.path ?? `${ROUTING_FILE}.yml`, text }],
  };
};

export const planRemoveRoute: Planner<'route.remove'> = (context, action) => {
  const { brain } = context;
  const [from, to] = [endOf(context, action.from), endOf(context, action.to)];
  const key = routeKey(from, to);
  if (matrixOf(brain).names(from, to))
    throw invalid('graph.remove-declared-route-refused', { from, to });
  const setting = routingOf(brain).settings.get(key);
  const file = yamlFile(brain, ROUTING_FILE);
  if (!setting || !file) return NO_CHANGE;
  const text = withoutRoute(file.text, setting);

  return {
    summary: say('graph.route-removed', { from, to }),
    edits: [{ path: file.path, text }],
    effects: [inform(say('graph.effect-route-still-allowed', { from, to }))],
  };
};
