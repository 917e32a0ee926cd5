import { mayEdit } from '@/lib/access/policy';
import { seenDiagnostics } from '@/lib/access/seen-diagnostics';
import { suspensionsOf } from '@/lib/access/suspensions';
import type { Reader, Viewer } from '@/lib/access/viewer';
import type { Brain } from '@/lib/brain/brain';
import { coldStartsOf, isStale, unendedClaimsOf } from '@/lib/brain/claims';
import { composeOf } from '@/lib/brain/compose';
import { configDiagnostics } from '@/lib/brain/config';
import { derive } from '@/lib/brain/derive';
import { warning, yamlFile } from '@/lib/brain/documents';
import { layer0Of } from '@/lib/brain/layer0';
import { isExpired, locksOf } from '@/lib/brain/locks';
import { sessionsOf } from '@/lib/brain/manifests';
import { brokenRule, matrixOf } from '@/lib/brain/matrix';
import { catalogOf, rosterOf } from '@/lib/brain/roster';
import { routingOf } from '@/lib/brain/routing';
import { tierIdNamed, tierIdsOf, tierNamed, tierOfAgent, tiersOf } from '@/lib/brain/tiers';
import { deriveUnfiltered } from '@/lib/brain/unfiltered';
import type { Diagnostic } from '@/lib/contract/common';
import type { Finding } from '@/lib/contract/views/health';
import { stateDiagnostics } from '@/lib/features/claims/diagnostics';
import { gateDiagnostics } from '@/lib/features/gates/diagnostics';
import { driftOf } from '@/lib/features/sessions/drift';
import { seenSession, simulationOf } from '@/lib/features/sessions/visibility';
import { holdDiagnostics } from '@/lib/features/workflows/hold';
import { oversightOf } from '@/lib/features/workflows/oversight';
import { runsOf } from '@/lib/features/workflows/runs';
import { workflowDiagnostics, workflowsOf } from '@/lib/features/workflows/workflows';
import { fileScansOf } from './file-scan';
import { leftOutFindings } from './left-out';
import { misnamedOf } from './misnamed';

export const ALWAYS_TARGET = 1500;
export const ALWAYS_LIMIT = 2000;

export const alwaysLinesOf = deriveUnfiltered((brain) =>
  fileScansOf(brain).reduce((sum, { alwaysLines }) => sum + alwaysLines, 0),
);

function failure(code: string, message: string): Diagnostic {
  return { code, severity: 'error', message };
}

function constitutionFindings(brain: Brain): Diagnostic[] {
  const { halt } = layer0Of(brain);
  const lines = alwaysLinesOf(brain);
  const bound =
    lines > ALWAYS_LIMIT
      ? `the limit of ${ALWAYS_LIMIT.toLocaleString('en')}`
      : `the target of ${ALWAYS_TARGET.toLocaleString('en')}`;
  const overloaded = `${lines.toLocaleString('en')} lines are marked to load in every session, past ${bound}. Split the largest files, and keep only their summaries always loaded.`;
  return [
    ...(halt ? [failure('halted', halt)] : []),
    ...(lines < ALWAYS_TARGET
      ? []
      : [(lines > ALWAYS_LIMIT ? failure : warning)('always_loaded', overloaded)]),
    ...[...suspensionsOf(brain).keys()].map((agent) =>
      failure(
        'agent_suspended',
        `${agent} tried to write a credential, and is suspended. Check what it read, then clear it.`,
      ),
    ),
  ];
}

/** The checks that can fail. They count no tokens, since the rail asks for them on every page. */
function basicFindings(brain: Brain): Diagnostic[] {
  return [
    ...constitutionFindings(brain),
    ...fileScansOf(brain).flatMap(({ diagnostics }) => diagnostics),
    ...rosterOf(brain).diagnostics,
    ...routingOf(brain).diagnostics,
    ...gateDiagnostics(brain),
    ...[...workflowsOf(brain).values()].flatMap((workflow) => workflowDiagnostics(brain, workflow)),
    ...oversightOf(brain).diagnostics,
    ...configDiagnostics(brain),
    ...stateDiagnostics(brain),
  ];
}

export function failuresFor(reader: Reader): Diagnostic[] {
  return seenDiagnostics(reader, (whole) =>
    basicFindings(whole).filter(({ severity }) => severity === 'error'),
  );
}

const routeFindingsOf = derive((brain): Diagnostic[] =>
  [...matrixOf(brain).routes.values()]
    .filter(({ agreed }) => !agreed)
    .map(({ from, to, path, line }) => ({
      code: 'one_sided_route',
      severity: 'info',
      message: `The route from ${from} to ${to} carries nothing, because ${brokenRule(brain, from, to)}.`,
      path,
      line,
    })),
);

function catalogFindings(brain: Brain): Diagnostic[] {
  const path = yamlFile(brain, 'agents/CATALOG')?.path;
  return [...catalogOf(brain)].flatMap(([id, { tier, line }]) => {
    if (!rosterOf(brain).find(id)) {
      return warning(
        'unknown_agent',
        `The catalogue lists "${id}", which is not an agent. Remove it.`,
        path,
        line,
      );
    }
    const actual = tiersOf(brain).length > 0 ? tierOfAgent(brain, id) : undefined;
    if (!tier || !actual || tierNamed(brain, tier)?.id === actual) return [];
    const message = `The catalogue puts ${id} in ${tier}, and the tier lists put it in ${actual}, which counts. Correct one.`;
    return warning('tier_mismatch', message, path, line);
  });
}

function stateFindings(brain: Brain, viewer: Viewer): Finding[] {
  const stale = unendedClaimsOf(brain)
    .filter((claim) => isStale(brain, claim))
    .map(({ id }) => ({
      ...warning('stale_claim', `The claim ${id} is past its expiry. Close it, or open it again.`),
      place: { kind: 'state', id } as const,
    }));
  const expired = locksOf(brain)
    .locks.filter((lock) => isExpired(brain, lock))
    .map(({ target, holder }) => ({
      ...warning('expired_lock', `The lock of ${holder} on ${target} has expired. Remove it.`),
      place: { kind: 'state', id: '' } as const,
    }));
  const coldStart = coldStartsOf(brain)[0]?.coldStartPassed === false && viewer.role !== 'fork';
  const failedKpi = warning(
    'cold_start',
    'The last cold start failed its KPI. Layer 0 may need to say more.',
  );
  return [...stale, ...expired, ...(coldStart ? [failedKpi] : [])];
}

function manifestFindings(reader: Reader): Finding[] {
  const { brain, viewer } = reader;
  const simulation = simulationOf(brain, viewer);
  const tiers = tierIdsOf(brain);
  return [...sessionsOf(brain).keys()].flatMap((id) => {
    const atActiveTier = seenSession(reader, id, simulation);
    // A session is judged at the tier that can boot it, if the active one cannot.
    const tier = tierIdNamed(brain, atActiveTier.tierRequired);
    const needsMore = tier && tiers.indexOf(tier) > tiers.indexOf(simulation.tier ?? '');
    const { path, editPath, shipped, revision, entries, total, threshold } = needsMore
      ? seenSession(reader, id, { ...simulation, tier })
      : atActiveTier;
    const findings = entries.flatMap(({ entry, flags }) =>
      flags
        .filter(({ code }) => code !== 'placeholder')
        .map(({ code, message }): Finding => {
          const removable =
            (code === 'missing_file' || code === 'broken_anchor') &&
            (entry.inComplement || !shipped) &&
            mayEdit(brain, viewer, editPath);
          const action = {
            type: 'session.remove',
            session: id,
            layer: entry.layer,
            path: entry.text,
            revision,
          } as const;
          return {
            ...warning(code, message, entry.inComplement ? editPath : path, entry.line),
            place: { kind: 'session', id },
            fix: removable ? { label: 'Remove the entry', action } : undefined,
          };
        }),
    );
    const over = `The session loads ${total.percent}% of the window at boot, over its ${threshold.percent}%. See the savings in the Session Builder.`;
    return total.percent > threshold.percent
      ? [warning('over_budget', over, path), ...findings]
      : findings;
  });
}

const UNREADABLE_GATES = warning(
  'gates_unreadable',
  'The tier file cannot be read, so everyone gets the fork view. Repair it on disk.',
);

/** Every check. The panel, `cosmos doctor` and the built-in checker all get this. */
export function findingsFor(reader: Reader): Finding[] {
  const { brain, viewer } = reader;
  const findings = seenDiagnostics(reader, (whole) => [
    ...basicFindings(whole),
    ...(composeOf(whole).unreadable ? [UNREADABLE_GATES] : []),
    ...driftOf(whole).drift,
    // An unknown name would tell a fork that the names it cannot find are hidden agents.
    ...(viewer.role === 'fork' ? [] : [...matrixOf(whole).unknown.values()].flat()),
    ...catalogFindings(whole),
    ...misnamedOf(whole),
    ...routeFindingsOf(whole),
    ...manifestFindings(reader),
    ...stateFindings(brain, viewer),
    ...runsOf(whole).diagnostics,
    ...holdDiagnostics(whole),
  ]);
  return [...findings, ...leftOutFindings(reader)];
}
