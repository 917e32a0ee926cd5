import { groupBy } from '@/lib/base/lists';
import { say, type Text, type Translatable } from '@/lib/contract/message';
import type { Finding, Health } from '@/lib/contract/views/health';
import { SEVERITIES } from './acceptance';

/** Each kind of finding with its title and why it matters, the most serious first. */
const KINDS: Record<string, [title: Text, why: Text]> = {
  halted: [say('health.halted-title'), say('health.halted-why')],
  plain_credential: [say('health.plain-credential-title'), say('health.plain-credential-why')],
  diffs_in_brain: [say('health.diffs-title'), say('health.diffs-why')],
  agent_suspended: [say('health.agent-suspended-title'), say('health.agent-suspended-why')],
  always_loaded: [say('health.always-loaded-title'), say('health.always-loaded-why')],
  gates_unreadable: [say('health.gates-unreadable-title'), say('health.gates-unreadable-why')],
  database_unreadable: [
    say('health.database-unreadable-title'),
    say('health.database-unreadable-why'),
  ],
  too_large: [say('health.too-large-title'), say('health.too-large-why')],
  unreadable: [say('health.unreadable-title'), say('health.unreadable-why')],
  outside_link: [say('health.outside-link-title'), say('health.outside-link-why')],
  invalid_encoding: [say('health.invalid-encoding-title'), say('health.invalid-encoding-why')],
  invalid_oversight: [say('health.invalid-oversight-title'), say('health.invalid-oversight-why')],
  invalid_workflow: [say('health.invalid-workflow-title'), say('health.invalid-workflow-why')],
  invalid_yaml: [say('health.invalid-yaml-title'), say('health.invalid-yaml-why')],
  conflict_markers: [say('health.conflict-markers-title'), say('health.conflict-markers-why')],
  conflict_copy: [say('health.conflict-copy-title'), say('health.conflict-copy-why')],
  misnamed: [say('health.misnamed-title'), say('health.misnamed-why')],
  shadowed_file: [say('health.shadowed-file-title'), say('health.shadowed-file-why')],
  view_not_built: [say('health.view-not-built-title'), say('health.view-not-built-why')],
  stale_agent_view: [say('health.stale-agent-view-title'), say('health.stale-agent-view-why')],
  backlog_index: [say('health.backlog-index-title'), say('health.backlog-index-why')],
  undeclared_root: [say('health.undeclared-root-title'), say('health.undeclared-root-why')],
  claim_duration: [say('health.claim-duration-title'), say('health.claim-duration-why')],
  tier_cycle: [say('health.tier-cycle-title'), say('health.tier-cycle-why')],
  version_drift: [say('health.version-drift-title'), say('health.version-drift-why')],
  over_budget: [say('health.over-budget-title'), say('health.over-budget-why')],
  missing_file: [say('health.missing-file-title'), say('health.missing-file-why')],
  broken_anchor: [say('health.broken-anchor-title'), say('health.broken-anchor-why')],
  unknown_agent: [say('health.unknown-agent-title'), say('health.unknown-agent-why')],
  barred_agent: [say('health.barred-agent-title'), say('health.barred-agent-why')],
  schedule_needs_input: [
    say('health.schedule-needs-input-title'),
    say('health.schedule-needs-input-why'),
  ],
  invalid_claim: [say('health.invalid-claim-title'), say('health.invalid-claim-why')],
  cold_start: [say('health.cold-start-title'), say('health.cold-start-why')],
  stale_claim: [say('health.stale-claim-title'), say('health.stale-claim-why')],
  expired_lock: [say('health.expired-lock-title'), say('health.expired-lock-why')],
  route_outside_matrix: [
    say('health.route-outside-matrix-title'),
    say('health.route-outside-matrix-why'),
  ],
  tier_mismatch: [say('health.tier-mismatch-title'), say('health.tier-mismatch-why')],
  agent_not_in_tier: [say('health.agent-not-in-tier-title'), say('health.agent-not-in-tier-why')],
  duplicate: [say('health.duplicate-title'), say('health.duplicate-why')],
  unknown_zone: [say('health.unknown-zone-title'), say('health.unknown-zone-why')],
  held_run: [say('health.held-run-title'), say('health.held-run-why')],
  damaged_run: [say('health.damaged-run-title'), say('health.damaged-run-why')],
  skipped_folder: [say('health.skipped-folder-title'), say('health.skipped-folder-why')],
  one_sided_route: [say('health.one-sided-route-title'), say('health.one-sided-route-why')],
};

const POSITIONS = new Map(Object.keys(KINDS).map((code, index) => [code, index]));

export function rankFindings<T extends Translatable<Finding>>(findings: T[]): T[] {
  const weight = ({ severity, code }: Translatable<Finding>) =>
    SEVERITIES.indexOf(severity) * 1000 + (POSITIONS.get(code) ?? POSITIONS.size);
  return findings.toSorted((a, b) => weight(a) - weight(b));
}

export function groupFindings(ranked: Translatable<Finding>[]): Translatable<Health['groups']> {
  return [...groupBy(ranked, ({ code }) => code)].map(([code, findings]) => {
    const plain = code.charAt(0).toUpperCase() + code.slice(1).replaceAll('_', ' ');
    const [title = plain, why = ''] = KINDS[code] ?? [];
    return { code, title, why, severity: findings[0]?.severity ?? 'info', count: findings.length };
  });
}
