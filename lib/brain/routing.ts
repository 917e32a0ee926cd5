import { keyword } from '@/lib/base/text/slips';
import { misspeltKeys } from '@/lib/base/yaml/misspelt';
import {
  entriesOf,
  flagAt,
  get,
  isNull,
  itemsOf,
  keysOf,
  textAt,
  textsAt,
  type YamlNode,
  type YamlProblem,
} from '@/lib/base/yaml/tree';
import type { Diagnostic } from '@/lib/contract/common';
import { say, type Text } from '@/lib/contract/message';
import { signalSchema } from '@/lib/contract/packet';
import type { Brain, BrainFile } from './brain';
import { derive } from './derive';
import { documentOf, syntaxDiagnostics, warning, yamlFile } from './documents';
import { brokenRule, nodeNamed, routeKey } from './matrix';
import { rosterOf } from './roster';

export const ROUTING_FILE = 'profil/routing';

export interface RouteSetting {
  from: string;
  to: string;
  enabled: boolean;
  signals: string[] | undefined;
  /** Its places in the file's `routes` list: more than one if it is listed twice. */
  indexes: number[];
  /** It is listed twice or holds a mistake, so an edit has to write it anew. */
  unclear: boolean;
}

const ROUTE_KEYS = ['from', 'to', 'enabled', 'signals'];

/** The first thing in a route that may have been meant to narrow it, and is not understood. */
function mistakeIn(route: YamlNode): YamlProblem | undefined {
  const [misspelt] = misspeltKeys(route, ROUTE_KEYS);
  if (misspelt) return misspelt;
  const seen = new Set<string>();
  for (const { key, node, line } of entriesOf(route)) {
    const name = key?.toLowerCase();
    const text = textAt(node) ?? '';
    if (name === undefined) return { line, message: say('brain.value-without-key') };
    if (seen.has(name)) return { line, message: say('brain.duplicate-key', { key }) };
    seen.add(name);
    if (name === 'enabled' && !isNull(node) && flagAt(node) === undefined)
      return { line, message: say('brain.enabled-not-boolean') };
    const isSwitch = flagAt(node) !== undefined || /^(disabled|desactivee?)$/.test(keyword(text));
    const holdsSetting = /\b(enabled|signals)\s?:/i.test(text) || !!get(node, 'enabled');
    if (holdsSetting || (isSwitch && !ROUTE_KEYS.includes(name)))
      return { line, message: say('brain.route-switch-misspelt', { key }) };
  }
  return undefined;
}

/** What lies outside the list of routes, and was probably meant to be in it. */
function strayProblems(root: YamlNode | undefined): YamlProblem[] {
  const routes = get(root, 'routes');
  const strays = [
    ...entriesOf(root).filter(
      ({ key = 'from', node }) =>
        node !== routes && (ROUTE_KEYS.includes(key.toLowerCase()) || itemsOf(node).length > 0),
    ),
    ...keysOf(routes).values(),
    ...[root, routes].flatMap((node) => (node && textAt(node) ? [node] : [])),
  ];
  const message = say('brain.key-outside-route');
  return strays.slice(0, 1).map(({ line }) => ({ line, message }));
}

/** A route that is listed twice carries only what both lines allow. */
function narrowest(first: RouteSetting, second: RouteSetting): RouteSetting {
  return {
    ...first,
    enabled: first.enabled && second.enabled,
    signals:
      first.signals?.filter((signal) => second.signals?.includes(signal) ?? true) ?? second.signals,
    indexes: [...first.indexes, ...second.indexes],
    unclear: true,
  };
}

/** A line that would widen the access matrix is ignored, with a diagnostic. */
export function readRouting(brain: Brain, file: BrainFile | undefined) {
  const settings = new Map<string, RouteSetting>();
  const diagnostics: Diagnostic[] = [];
  if (!file) return { settings, diagnostics };

  const document = documentOf(file);
  const roster = rosterOf(brain);
  const report = (line: number, message: Text, code = 'invalid_route') =>
    diagnostics.push(warning(code, message, file.path, line));
  for (const { line, message } of strayProblems(document.root)) report(line, message);
  for (const [index, { node, line }] of itemsOf(get(document.root, 'routes')).entries()) {
    const from = nodeNamed(roster, textAt(node, 'from') ?? '');
    const to = nodeNamed(roster, textAt(node, 'to') ?? '');
    if (!from || !to) {
      report(line, say('brain.route-ends-invalid'), 'unknown_agent');
      continue;
    }
    const rule = brokenRule(brain, from, to);
    if (rule) {
      report(line, say('brain.route-outside-matrix', { rule }), 'route_outside_matrix');
      continue;
    }
    const signals = isNull(get(node, 'signals'))
      ? undefined
      : textsAt(node, 'signals').map((signal) => signal.toUpperCase());
    const unknown = signals?.find((signal) => !signalSchema.safeParse(signal).success);
    const options = signalSchema.options.join(', ');
    if (unknown) report(line, say('brain.unknown-signal', { unknown, options }));
    const mistake = mistakeIn(node);
    if (mistake)
      report(mistake.line, say('brain.route-off-until-mended', { message: mistake.message }));
    const enabled = !mistake && (flagAt(node, 'enabled') ?? true);
    const setting = { from, to, enabled, signals, indexes: [index], unclear: !!mistake };
    const earlier = settings.get(routeKey(from, to));
    if (earlier) report(line, say('brain.duplicate-route'));
    settings.set(routeKey(from, to), earlier ? narrowest(earlier, setting) : setting);
  }
  return { settings, diagnostics };
}

export const routingOf = derive((brain) => {
  const file = yamlFile(brain, ROUTING_FILE);
  const { settings, diagnostics } = readRouting(brain, file);
  const syntax = file ? syntaxDiagnostics(file, documentOf(file)) : [];
  return { settings, diagnostics: [...syntax, ...diagnostics] };
});
