import { mayEdit } from '@/lib/access/policy';
import { seenDiagnostics } from '@/lib/access/seen-diagnostics';
import { mayClear, suspensionsOf } from '@/lib/access/suspensions';
import type { Reader, Viewer, Viewpoint } from '@/lib/access/viewer';
import type { Brain } from '@/lib/brain/brain';
import { isStale, lastColdStartOf, stateDiagnostics, unendedClaimsOf } from '@/lib/brain/claims';
import { composeOf } from '@/lib/brain/compose';
import { configDiagnostics } from '@/lib/brain/config';
import { failure, remark, warning } from '@/lib/brain/documents';
import { sessionsOf } from '@/lib/brain/manifests';
import { matrixOf } from '@/lib/brain/matrix';
import { layer0Of, tierIdNamed, tierIdsOf } from '@/lib/brain/public-facts';
import { rosterOf } from '@/lib/brain/roster';
import { routingOf } from '@/lib/brain/routing';
import { describeHold, heldRunsOf } from '@/lib/brain/runs/hold';
import { damagedRunsOf, logPath } from '@/lib/brain/runs/runs';
import { oversightOf } from '@/lib/brain/workflows/oversight';
import { workflowDiagnostics, workflowsOf } from '@/lib/brain/workflows/workflows';
import { say } from '@/lib/contract/message';
import { gateDiagnostics } from '@/lib/features/gates/diagnostics';
import { driftOf } from '@/lib/features/sessions/drift';
import { mayCreate, seenSession, simulationOf } from '@/lib/features/sessions/visibility';
import { mayAccept, sortByAcceptance, type Judged } from './acceptance';
import { alwaysFindings } from './always-loaded';
import { cortexFindingsOf } from './cortex-doctor';
import { diffFileFindings } from './diff-files';
import { expiredLockFindings } from './expired-locks';
import { fileScansOf } from './file-scan';
import { misnamedOf } from './misnamed';
import type { Observation } from './observation';
import { withinReach } from './reach';
import { catalogFindings, routeFindings } from './wiring';

function constitutionFindings({ brain, viewer }: Viewpoint): Observation[] {
  const { halt } = layer0Of(brain);
  return [
    ...(halt ? [failure('halted', halt)] : []),
    ...alwaysFindings({ brain, viewer }),
    ...[...suspensionsOf(brain)].map(([agent, at]): Observation => ({
      ...failure('agent_suspended', say('health.agent-suspended', { agent })),
      subject: `${agent} ${at}`,
      fix: mayClear(viewer)
        ? { label: say('health.end-the-suspension'), action: { type: 'agent.clear', agent } }
        : undefined,
    })),
  ];
}

/** The checks that can fail. They count no tokens, since the rail asks for them on every page. */
function basicFindings(brain: Brain, viewer: Viewer): Observation[] {
  return [
    ...constitutionFindings({ brain, viewer }),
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

/** The failures that were not accepted and that this viewer can act on: those that deserve an alert. */
export function failuresFor(reader: Reader): Judged[] {
  const failures = seenDiagnostics(reader, (whole) =>
    basicFindings(whole, reader.viewer).filter(({ severity }) => severity === 'error'),
  );
  return sortByAcceptance(reader.brain, withinReach(reader, failures)).open.filter(
    ({ code, forOwner }) => !forOwner || code === 'halted',
  );
}

function stateFindings(reader: Reader): Observation[] {
  const { brain, viewer } = reader;
  const stale = unendedClaimsOf(brain)
    .filter((claim) => !claim.hidden && isStale(brain, claim))
    .map(({ id }): Observation => ({
      ...warning('stale_claim', say('health.claim-expired', { id })),
      subject: id,
      place: { kind: mayAccept(viewer) ? 'release' : 'state', id },
    }));
  const coldStart = lastColdStartOf(brain);
  const failedKpi = {
    ...warning('cold_start', say('health.cold-start-failed')),
    subject: coldStart?.id,
  };
  const failed = coldStart?.coldStartPassed === false && viewer.role !== 'fork';
  return [...stale, ...expiredLockFindings(reader), ...(failed ? [failedKpi] : [])];
}

function runFindings(brain: Brain): Observation[] {
  const damaged = [...damagedRunsOf(brain)].map(([id, diagnostic]) => ({
    ...diagnostic,
    subject: id,
    onDisk: { text: say('health.damaged-run-remedy', { path: logPath(id) }) },
  }));
  // A run of another copy is no fault. A log that needs mending is.
  const held = [...heldRunsOf(brain)]
    .filter(([, hold]) => hold !== 'elsewhere')
    .map(([{ id }, hold]): Observation => ({
      ...warning('held_run', describeHold(hold, id)),
      subject: id,
      place: { kind: 'run', id },
    }));
  return [...damaged, ...held];
}

function manifestFindings(reader: Reader): Observation[] {
  const { brain, viewer } = reader;
  const simulation = simulationOf(brain, viewer);
  const tiers = tierIdsOf(brain);
  return [...sessionsOf(brain).keys()].flatMap((id) => {
    const atActiveTier = seenSession(reader, id, simulation);
    // A session is judged at the tier that can boot it, if the active one cannot.
    const tier = tierIdNamed(brain, atActiveTier.tierRequired);
    const needsMore = tier && tiers.indexOf(tier) > tiers.indexOf(simulation.tier ?? '');
    const { summary, entries } = needsMore
      ? seenSession(reader, id, { ...simulation, tier })
      : atActiveTier;
    const { path, editPath, shipped, revision, total, threshold } = summary;
    const findings = entries.flatMap(({ entry, path: target, flags }) =>
      flags
        .filter(({ code }) => code !== 'placeholder')
        .map(({ code, message }): Observation => {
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
            subject: `${entry.layer} ${entry.text}`,
            place: { kind: 'session', id },
            create: code === 'missing_file' && mayCreate(reader, target) ? target : undefined,
            fix: removable ? { label: say('health.remove-the-entry'), action } : undefined,
          };
        }),
    );
    const over = say('health.over-threshold', {
      percent: total.percent,
      threshold: threshold.percent,
    });
    return total.percent > threshold.percent
      ? [{ ...warning('over_budget', over, path), size: Math.ceil(total.percent) }, ...findings]
      : findings;
  });
}

/** They have no `path`, since there is no file to open. Where a link leads is never told. */
function leftOutFindings({ brain }: Reader): Observation[] {
  return brain.leftOut().map(({ path, reason }) => ({
    ...(reason === 'link'
      ? warning('outside_link', say('health.outside-link', { path }))
      : remark('skipped_folder', say('health.folder-left-out', { path }))),
    subject: path,
  }));
}

const UNREADABLE_GATES = warning('gates_unreadable', say('health.gates-unreadable'));

/** Every check, open and accepted apart. The panel, `cosmos doctor` and the built-in checker all get this. */
export function findingsFor(reader: Reader) {
  const { viewer } = reader;
  const findings = seenDiagnostics<Observation>(reader, (whole) => [
    ...basicFindings(whole, viewer),
    ...(composeOf(whole).unreadable ? [UNREADABLE_GATES] : []),
    ...driftOf(whole).drift,
    // An unknown name would tell a fork that the names it cannot find are hidden agents.
    ...(viewer.role === 'fork' ? [] : [...matrixOf(whole).unknown.values()].flat()),
    ...catalogFindings(whole),
    ...misnamedOf(whole),
    ...cortexFindingsOf(whole),
    ...routeFindings({ brain: whole, viewer }),
    ...manifestFindings(reader),
    ...stateFindings(reader),
    ...runFindings(whole),
    ...diffFileFindings({ brain: whole, viewer }),
  ]);
  return sortByAcceptance(
    reader.brain,
    withinReach(reader, [...findings, ...leftOutFindings(reader)]),
  );
}
