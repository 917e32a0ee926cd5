import { say, type Text, type Translatable } from '@/lib/contract/message';
import type { Finding, Health } from '@/lib/contract/views/health';
import { SEVERITIES } from './acceptance';

/** Each kind of finding with its title and why it matters, the most serious first. */
const KINDS: [code: string, title: Text, why: Text][] = [
  ['halted', say('health.brain-halted'), say('health.nothing-boots-runs-written')],
  ['plain_credential', say('health.credentials-plain-text'), say('health.they-go-git-every')],
  ['diffs_in_brain', say('health.diffs-title'), say('health.diffs-why')],
  ['agent_suspended', say('health.suspended-agents'), say('health.they-can-neither-boot')],
  ['always_loaded', say('health.too-much-loads-every'), say('health.these-lines-cost-context')],
  [
    'gates_unreadable',
    say('health.tier-file-cannot-read-2'),
    say('health.without-nobody-can-shown'),
  ],
  [
    'database_unreadable',
    say('health.claims-database-cannot-read'),
    say('health.claims-screen-may-out'),
  ],
  ['too_large', say('health.past-a-limit'), say('health.what-too-large-not')],
  ['unreadable', say('health.unreadable-files'), say('health.what-they-say-missing')],
  ['outside_link', say('health.links-out-brain'), say('health.what-they-lead-missing')],
  ['invalid_encoding', say('health.stray-bytes'), say('health.other-programs-may-refuse')],
  ['invalid_oversight', say('health.mistakes-oversight-rules'), say('health.step-may-go-ahead')],
  ['invalid_workflow', say('health.invalid-workflows'), say('health.they-do-not-run')],
  ['invalid_yaml', say('health.invalid-yaml'), say('health.cosmos-reads-what-meant')],
  ['conflict_markers', say('health.unfinished-merges'), say('health.whoever-loads-file-reads')],
  ['conflict_copy', say('health.copies-left-sync-tool'), say('health.they-may-hold-edit')],
  ['misnamed', say('health.names-nearly-right'), say('health.they-do-not-effect')],
  ['shadowed_file', say('health.files-hidden-another-same'), say('health.what-they-say-no')],
  ['view_not_built', say('health.agent-view-not-built'), say('health.cosmos-shows-what-would')],
  ['tier_cycle', say('health.tiers-extend-themselves'), say('health.what-each-unlocks-ambiguous')],
  ['version_drift', say('health.version-drift'), say('health.session-may-load-something')],
  ['over_budget', say('health.sessions-over-their-threshold'), say('health.they-leave-too-little')],
  ['missing_file', say('health.missing-files'), say('health.session-boots-without-them')],
  ['broken_anchor', say('health.broken-anchors'), say('health.section-not-loaded')],
  ['unknown_agent', say('health.unknown-agents'), say('health.name-nobodys-leads-nowhere')],
  ['barred_agent', say('health.steps-whose-agent-cannot'), say('health.run-would-wait-there')],
  ['schedule_needs_input', say('health.schedules-lack-input'), say('health.they-start-no-run')],
  ['invalid_claim', say('health.claims-mistake'), say('health.their-session-may-shown')],
  ['cold_start', say('health.failed-cold-start'), say('health.layer-alone-should-enough')],
  ['stale_claim', say('health.stale-claims'), say('health.their-session-probably-gone')],
  ['expired_lock', say('health.expired-locks'), say('health.they-no-longer-protect')],
  [
    'route_outside_matrix',
    say('health.routes-outside-access-matrix'),
    say('health.routing-can-only-narrow'),
  ],
  ['tier_mismatch', say('health.catalogue-tiers-disagree'), say('health.tier-lists-win-catalogue')],
  ['agent_not_in_tier', say('health.agents-tier-lacks'), say('health.session-loads-agent-cannot')],
  ['duplicate', say('health.entries-loaded-twice'), say('health.they-make-manifest-harder')],
  ['unknown_zone', say('health.unknown-zones'), say('health.such-agent-counts-kernel')],
  ['held_run', say('health.runs-held-back'), say('health.they-do-not-go')],
  ['damaged_run', say('health.damaged-run-logs'), say('health.part-what-happened-cannot')],
  [
    'skipped_folder',
    say('health.folders-skipped-their-size'),
    say('health.their-files-not-listed'),
  ],
  ['one_sided_route', say('health.one-sided-routes'), say('health.only-one-end-lists')],
];

const POSITIONS = new Map(KINDS.map(([code], index) => [code, index]));

export function rankFindings<T extends Translatable<Finding>>(findings: T[]): T[] {
  const weight = ({ severity, code }: Translatable<Finding>) =>
    SEVERITIES.indexOf(severity) * 1000 + (POSITIONS.get(code) ?? KINDS.length);
  return findings.toSorted((a, b) => weight(a) - weight(b));
}

export function groupFindings(ranked: Translatable<Finding>[]): Translatable<Health['groups']> {
  const groups = new Map<string, Translatable<Health['groups'][number]>>();
  for (const { code, severity } of ranked) {
    const plain = code.charAt(0).toUpperCase() + code.slice(1).replaceAll('_', ' ');
    const [, title = plain, why = ''] = KINDS[POSITIONS.get(code) ?? -1] ?? [];
    const group = groups.get(code) ?? { code, title, why, severity, count: 0 };
    group.count++;
    groups.set(code, group);
  }
  return [...groups.values()];
}
