import { nodeFor } from '@/lib/access/names';
import { notFound } from '@/lib/access/policy';
import type { WriteContext } from '@/lib/access/viewer';
import { addItem, removeAt, setSource, setValue } from '@/lib/base/yaml/edit';
import { spell, spellList } from '@/lib/base/yaml/spell';
import { yamlFile } from '@/lib/brain/documents';
import { brokenRule, matrixOf, maySignal, nodeNamed, routeKey } from '@/lib/brain/matrix';
import { NO_CHANGE, type Plan } from '@/lib/brain/plan';
import { CORE, rosterOf } from '@/lib/brain/roster';
import { ROUTING_FILE, routingOf, type RouteSetting } from '@/lib/brain/routing';
import { Refusal } from '@/lib/contract/errors';
import type { ActionOf } from '@/lib/contract/write';

const NEW_TABLE = `# Narrows the routes that the agents' ipc blocks agree on. It can never widen them.
version: 1
routes:
`;

function endOf({ brain, viewer }: WriteContext, name: string): string {
  const id = nodeNamed(rosterOf(brain), name);
  if (id && nodeFor(brain, viewer, id) === id) return id;
  if (viewer.role !== 'fork') throw notFound('agent');
  // The same answer for the core, a hidden agent and a name that is nobody's.
  throw new Refusal(
    'forbidden',
    `A fork edits routes of the project layer only, not those of the ${CORE}. Name two project agents.`,
  );
}

function checkSignals({ brain }: WriteContext, from: string, signals: string[]): void {
  const extra = signals.find((signal) => !maySignal(brain, from, signal));
  if (extra) {
    throw new Refusal(
      'invalid',
      `A route can only narrow: ${from} does not list ${extra} in its signals. Leave it out.`,
    );
  }
}

type Setting = Pick<RouteSetting, 'enabled' | 'signals'>;

/** What happens to a route, by comparing it before and after. Undefined if nothing does. */
function verbFor(before: Setting | undefined, after: Setting, needsLine: boolean) {
  if (after.enabled !== (before?.enabled ?? true))
    return after.enabled ? 'Turned on' : 'Turned off';
  const addsTo = (some?: string[], others?: string[]) =>
    !!others && (!some || some.some((signal) => !others.includes(signal)));
  const gains = addsTo(after.signals, before?.signals);
  const loses = addsTo(before?.signals, after.signals);
  if (gains && loses) return 'Changed the signals of';
  if (gains || loses) return gains ? 'Widened' : 'Narrowed';
  return !before && needsLine ? 'Drew' : undefined;
}

export function planRoute(context: WriteContext, action: ActionOf<'route.set'>): Plan {
  const { brain } = context;
  const [from, to] = [endOf(context, action.from), endOf(context, action.to)];
  if (from === to) throw new Refusal('invalid', 'A route needs two different ends.');
  const rule = brokenRule(brain, from, to);
  if (rule)
    throw new Refusal(
      'invalid',
      `This route is outside the access matrix: ${rule}. Routing can only narrow the matrix.`,
    );

  const key = routeKey(from, to);
  const current = routingOf(brain).settings.get(key);
  const { enabled } = action;
  const given = action.signals?.map((signal) => signal.toUpperCase());
  checkSignals(context, from, given ?? []);
  const signals = action.signals === undefined ? current?.signals : given;
  // A line is needed to narrow a route, or to draw one that both ends allow only through "*".
  const needed = !enabled || signals !== undefined || !matrixOf(brain).names(from, to);

  const verb = verbFor(current, { enabled, signals }, needed);
  if (!verb) return NO_CHANGE;

  const file = yamlFile(brain, ROUTING_FILE);
  let text = file?.text ?? NEW_TABLE;
  const item = ['routes', current?.indexes[0] ?? 0];
  const editsInPlace = current && needed && !current.unclear;
  if (current && !editsInPlace)
    text = current.indexes.reduceRight((rest, index) => removeAt(rest, ['routes', index]), text);
  if (editsInPlace) {
    if (enabled !== current.enabled) text = setValue(text, [...item, 'enabled'], enabled);
    if (given) text = setSource(text, [...item, 'signals'], spellList(given));
    else if (!signals) text = removeAt(text, [...item, 'signals']);
  } else if (needed) {
    const narrowed = signals ? `, signals: ${spellList(signals)}` : '';
    text = addItem(
      text,
      ['routes'],
      `{ from: ${spell(from)}, to: ${spell(to)}, enabled: ${enabled}${narrowed} }`,
    );
  }

  return {
    summary: `${verb} the route from ${from} to ${to}`,
    edits: [{ path: file?.path ?? `${ROUTING_FILE}.yml`, text }],
  };
}

export function planRemoveRoute(context: WriteContext, action: ActionOf<'route.remove'>): Plan {
  const { brain } = context;
  const [from, to] = [endOf(context, action.from), endOf(context, action.to)];
  const key = routeKey(from, to);
  if (matrixOf(brain).names(from, to)) {
    throw new Refusal(
      'invalid',
      `An agent's own file names the route from ${from} to ${to}, and Cosmos never changes a protocol. Turn the route off instead.`,
    );
  }
  const setting = routingOf(brain).settings.get(key);
  const file = yamlFile(brain, ROUTING_FILE);
  if (!setting || !file) return NO_CHANGE;
  const text = setting.indexes.reduceRight(
    (rest, index) => removeAt(rest, ['routes', index]),
    file.text,
  );
  const effect = `The route is no longer drawn, but their files still let ${from} signal ${to}. To stop that, turn it off instead`;
  return {
    summary: `Removed the route from ${from} to ${to}`,
    edits: [{ path: file.path, text }],
    effects: [{ tone: 'info', text: effect }],
  };
}
