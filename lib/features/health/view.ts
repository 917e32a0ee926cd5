import type { View } from '@/lib/access/feature';
import { mayClear, seenSuspensions } from '@/lib/access/suspensions';
import { onPage, pageOf } from '@/lib/access/view';
import { seesSessions, type Reader } from '@/lib/access/viewer';
import { lastColdStartOf } from '@/lib/brain/claims';
import { layer0Of } from '@/lib/brain/public-facts';
import type { Translatable } from '@/lib/contract/message';
import type { Finding, Health } from '@/lib/contract/views/health';
import { simulationOf, visibleSessions } from '@/lib/features/sessions/visibility';
import { acceptancesFor, mayAccept, type Acceptances, type Judged } from './acceptance';
import { ALWAYS_LIMIT, ALWAYS_TARGET } from './always-loaded';
import { findingsFor } from './checks';
import { groupFindings, rankFindings } from './groups';
import { withRemedy } from './remedies';
import { alwaysLinesOf, alwaysShareOf, hasVersionManifest, seenAlwaysFiles } from './seen-health';

const LARGEST_SHOWN = 20;

/** Every viewer gets the total. The files that are hidden from them count as one. */
function alwaysFiles(reader: Reader): Health['always']['files'] {
  const { files, hiddenLines } = seenAlwaysFiles(reader);
  const folded = hiddenLines > 0 ? [{ path: null, lines: hiddenLines }] : [];
  return [...files, ...folded].sort((a, b) => b.lines - a.lines).slice(0, LARGEST_SHOWN);
}

function shownFinding(
  reader: Reader,
  judged: Judged,
  acceptances: Acceptances,
): Translatable<Finding> {
  const { subject: _subject, size: _size, id, acceptance, ...finding } = judged;
  return {
    ...withRemedy(reader, finding),
    ...(seesSessions(reader.viewer) && {
      id,
      acceptance: acceptance && { ...acceptance, reason: acceptances.get(id)?.reason ?? '' },
    }),
  };
}

function statusOf(halted: boolean, worst: Translatable<Finding> | undefined): Health['status'] {
  if (halted) return 'halted';
  if (worst?.severity === 'error') return 'failures';
  return worst?.severity === 'warning' ? 'warnings' : 'healthy';
}

export const healthView: View<'health'> = (request) => {
  const { brain, viewer, query } = request;
  const { halt, version, toggles } = layer0Of(brain);
  const findings = findingsFor(request);
  const acceptances = acceptancesFor(request);
  const ranked = rankFindings(findings.open);
  const accepted = seesSessions(viewer) ? rankFindings(findings.accepted) : [];
  const found = (query.get('accepted') === '1' ? accepted : ranked).filter(
    ({ code }) => code === (query.get('code') ?? code),
  );
  const page = pageOf(query, found.length, 1000);
  const coldStarts = brain.claims().find({ by: 'coldStart' }).length;
  const passed = brain.claims().find({ by: 'coldStart', passed: true }).length;
  const lastPassed = lastColdStartOf(brain)?.coldStartPassed ?? null;
  return {
    halted: halt !== undefined,
    status: statusOf(halt !== undefined, ranked[0]),
    alwaysLines: alwaysLinesOf(brain),
    always: {
      target: ALWAYS_TARGET,
      limit: ALWAYS_LIMIT,
      files: alwaysFiles(request),
      sessions: visibleSessions(brain, viewer).map(({ id }) => ({
        id,
        ...alwaysShareOf(request, id, simulationOf(brain, viewer)),
      })),
    },
    layer0: { version: version ?? null, problem: halt ?? null },
    drift: {
      hasManifest: hasVersionManifest(brain),
      count: ranked.filter(({ code }) => code === 'version_drift').length,
    },
    coldStarts: { passed, failed: coldStarts - passed, lastPassed },
    toggles: viewer.role === 'fork' ? [] : toggles,
    suspended: seenSuspensions(request).map((each) => ({
      ...each,
      canClear: mayClear(viewer),
    })),
    groups: groupFindings(ranked),
    accepted: groupFindings(accepted),
    canAccept: mayAccept(viewer) && halt === undefined,
    findings: onPage(found, page).map((finding) => shownFinding(request, finding, acceptances)),
    page,
  };
};
