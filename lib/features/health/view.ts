import { accessTo, mayEdit } from '@/lib/access/policy';
import { mayClear, seenSuspensions } from '@/lib/access/suspensions';
import { onPage, pageOf, type ViewRequest } from '@/lib/access/view';
import type { Reader, Viewer } from '@/lib/access/viewer';
import type { Brain } from '@/lib/brain/brain';
import { coldStartsOf } from '@/lib/brain/claims';
import { composeOf } from '@/lib/brain/compose';
import { layer0Of } from '@/lib/brain/layer0';
import { isManifestPath, sessionIdOf } from '@/lib/brain/manifests';
import { stem } from '@/lib/brain/paths';
import { agentAt } from '@/lib/brain/roster';
import { unfiltered } from '@/lib/brain/unfiltered';
import type { Finding, Health } from '@/lib/contract/views/health';
import { driftOf } from '@/lib/features/sessions/drift';
import { simulationOf, visibleSessions } from '@/lib/features/sessions/visibility';
import { isWorkflowPath } from '@/lib/features/workflows/workflows';
import { alwaysShareOf } from './always-share';
import { ALWAYS_LIMIT, ALWAYS_TARGET, alwaysLinesOf, findingsFor } from './checks';
import { fileScansOf } from './file-scan';
import { groupFindings, rankFindings } from './groups';
import { repairedText } from './repair';

const LARGEST_SHOWN = 20;

function placeOf(brain: Brain, path: string): Finding['place'] {
  const agent = agentAt(brain, path);
  if (agent) return { kind: 'agent', id: agent.id };
  if (isManifestPath(brain, path)) return { kind: 'session', id: sessionIdOf(path) };
  if (isWorkflowPath(path)) return { kind: 'workflow', id: stem(path) };
  return composeOf(brain).file?.path === path
    ? { kind: 'gates', id: '' }
    : { kind: 'file', id: path };
}

function withRemedy(brain: Brain, viewer: Viewer, finding: Finding): Finding {
  const file = brain.file(finding.path ?? '');
  if (!file) return finding;
  const { path } = file;
  const mendable =
    finding.code === 'invalid_yaml' &&
    mayEdit(brain, viewer, path) &&
    repairedText(unfiltered(brain).file(path) ?? file, unfiltered(brain));
  const fix: Finding['fix'] = mendable
    ? { label: 'Mend the YAML', action: { type: 'health.fix', path, revision: file.revision } }
    : finding.fix;
  return { ...finding, place: finding.place ?? placeOf(brain, path), fix };
}

/** Every viewer gets the total. The files that are hidden from them count as one. */
function alwaysFiles(brain: Brain, viewer: Viewer): Health['always']['files'] {
  const files = fileScansOf(unfiltered(brain)).flatMap(({ path, alwaysLines: lines }) =>
    lines > 0 ? [{ path, lines }] : [],
  );
  const hidden = files.filter(({ path }) => accessTo(brain, viewer, path) === 'none');
  const folded =
    hidden.length > 0
      ? [{ path: null, lines: hidden.reduce((sum, { lines }) => sum + lines, 0) }]
      : [];
  const shown = files.filter(({ path }) => accessTo(brain, viewer, path) !== 'none');
  return [...shown, ...folded].sort((a, b) => b.lines - a.lines).slice(0, LARGEST_SHOWN);
}

function statusOf(halted: boolean, worst: Finding | undefined): Health['status'] {
  if (halted) return 'halted';
  if (worst?.severity === 'error') return 'failures';
  return worst?.severity === 'warning' ? 'warnings' : 'healthy';
}

export function healthView({ brain, viewer, query }: Reader & Pick<ViewRequest, 'query'>): Health {
  const { halt, version, toggles } = layer0Of(brain);
  const ranked = rankFindings(findingsFor({ brain, viewer }));
  const found = ranked.filter(({ code }) => code === (query.get('code') ?? code));
  const page = pageOf(query, found.length, 1000);
  const coldStarts = coldStartsOf(brain).map(({ coldStartPassed }) => coldStartPassed === true);
  const passed = coldStarts.filter(Boolean).length;
  return {
    halted: halt !== undefined,
    status: statusOf(halt !== undefined, ranked[0]),
    alwaysLines: alwaysLinesOf(brain),
    always: {
      target: ALWAYS_TARGET,
      limit: ALWAYS_LIMIT,
      files: alwaysFiles(brain, viewer),
      sessions: visibleSessions(brain, viewer).map(({ id }) => ({
        id,
        ...alwaysShareOf({ brain, viewer }, id, simulationOf(brain, viewer)),
      })),
    },
    layer0: { version: version ?? null, problem: halt ?? null },
    drift: {
      hasManifest: driftOf(unfiltered(brain)).hasManifest,
      count: ranked.filter(({ code }) => code === 'version_drift').length,
    },
    coldStarts: { passed, failed: coldStarts.length - passed, lastPassed: coldStarts[0] ?? null },
    toggles: viewer.role === 'fork' ? [] : toggles,
    suspended: seenSuspensions({ brain, viewer }).map((each) => ({
      ...each,
      canClear: mayClear(viewer),
    })),
    groups: groupFindings(ranked),
    findings: onPage(found, page).map((finding) => withRemedy(brain, viewer, finding)),
    page,
  };
}
