import { flagAt, get, isNull, itemsOf, textAt, textsAt } from '@/lib/base/yaml/tree';
import type { Diagnostic } from '@/lib/contract/common';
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
  /** Its place in the file's `routes` list. */
  index: number;
}

/** A line that would widen the access matrix is ignored, with a diagnostic. */
export function readRouting(brain: Brain, file: BrainFile | undefined) {
  const settings = new Map<string, RouteSetting>();
  const diagnostics: Diagnostic[] = [];
  if (!file) return { settings, diagnostics };

  const document = documentOf(file);
  const roster = rosterOf(brain);
  for (const [index, { node, line }] of itemsOf(get(document.root, 'routes')).entries()) {
    const from = nodeNamed(roster, textAt(node, 'from') ?? '');
    const to = nodeNamed(roster, textAt(node, 'to') ?? '');
    if (!from || !to) {
      const message = 'This route needs a "from" and a "to" that are agents. Fix it or remove it.';
      diagnostics.push(warning('unknown_agent', message, file.path, line));
      continue;
    }
    const rule = brokenRule(brain, from, to);
    if (rule) {
      const message = `This route is outside the access matrix, so it is ignored: ${rule}.`;
      diagnostics.push(warning('route_outside_matrix', message, file.path, line));
      continue;
    }
    const signals = isNull(get(node, 'signals'))
      ? undefined
      : textsAt(node, 'signals').map((signal) => signal.toUpperCase());
    const enabled = flagAt(node, 'enabled') ?? true;
    settings.set(routeKey(from, to), { from, to, enabled, signals, index });
  }
  return { settings, diagnostics };
}

export const routingOf = derive((brain) => {
  const file = yamlFile(brain, ROUTING_FILE);
  const { settings, diagnostics } = readRouting(brain, file);
  const syntax = file ? syntaxDiagnostics(file, documentOf(file)) : [];
  return { settings, diagnostics: [...syntax, ...diagnostics] };
});
