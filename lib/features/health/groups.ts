import type { Worded } from '@/lib/contract/message';
import type { Finding, Health } from '@/lib/contract/views/health';
import { SEVERITIES } from './acceptance';

/** Each kind of finding with its title and why it matters, the most serious first. */
const KINDS: [code: string, title: string, why: string][] = [
  [
    'halted',
    'The brain is halted',
    'Nothing boots, runs or is written without a complete constitution.',
  ],
  [
    'plain_credential',
    'Credentials in plain text',
    'They go to git, and to every model that loads the file.',
  ],
  [
    'agent_suspended',
    'Suspended agents',
    'They can neither boot nor write until the owner clears them.',
  ],
  [
    'always_loaded',
    'Too much loads in every session',
    'These lines cost context before any work begins.',
  ],
  [
    'gates_unreadable',
    'The tier file cannot be read',
    'Without it, nobody can be shown to be the owner.',
  ],
  [
    'database_unreadable',
    'The claims database cannot be read',
    'The claims on screen may be out of date.',
  ],
  ['too_large', 'Past a limit', 'What is too large is not read.'],
  ['unreadable', 'Unreadable files', 'What they say is missing from every view.'],
  ['outside_link', 'Links out of the brain', 'What they lead to is missing from every view.'],
  ['invalid_encoding', 'Stray bytes', 'Other programs may refuse these files, or garble them.'],
  [
    'invalid_oversight',
    'Mistakes in the oversight rules',
    'A step may go ahead without the approval that was meant.',
  ],
  ['invalid_workflow', 'Invalid workflows', 'They do not run.'],
  [
    'invalid_yaml',
    'Invalid YAML',
    'Cosmos reads what was meant, but stricter programs fail or misread it.',
  ],
  [
    'conflict_markers',
    'Unfinished merges',
    'Whoever loads the file reads both versions, with the markers.',
  ],
  [
    'conflict_copy',
    'Copies left by a sync tool',
    'They may hold an edit that never reached the real file.',
  ],
  ['misnamed', 'Names that are nearly right', 'They do not have the effect that was meant.'],
  ['shadowed_file', 'Files hidden by another of the same name', 'What they say has no effect.'],
  [
    'view_not_built',
    'The agent view is not built',
    'Cosmos shows what it would hold, but Claude Code reads agents/ on disk.',
  ],
  ['tier_cycle', 'Tiers that extend themselves', 'What each unlocks is ambiguous.'],
  ['version_drift', 'Version drift', 'A session may load something other than what was recorded.'],
  [
    'over_budget',
    'Sessions over their threshold',
    'They leave too little of the window for the work.',
  ],
  ['missing_file', 'Missing files', 'The session boots without them, in a lower mode.'],
  ['broken_anchor', 'Broken anchors', 'The section is not loaded.'],
  ['unknown_agent', 'Unknown agents', "A name that is nobody's leads nowhere."],
  ['barred_agent', 'Steps whose agent cannot take them', 'A run would wait there.'],
  ['schedule_needs_input', 'Schedules that lack an input', 'They start no run.'],
  ['invalid_claim', 'Claims with a mistake', 'Their session may be shown wrongly.'],
  ['cold_start', 'A failed cold start', 'Layer 0 alone should be enough to start work.'],
  ['stale_claim', 'Stale claims', 'Their session is probably gone, with its work unfinished.'],
  ['expired_lock', 'Expired locks', 'They no longer protect anything.'],
  [
    'route_outside_matrix',
    'Routes outside the access matrix',
    'Routing can only narrow, so they are ignored.',
  ],
  [
    'tier_mismatch',
    'The catalogue and the tiers disagree',
    'The tier lists win, so the catalogue misleads.',
  ],
  [
    'agent_not_in_tier',
    'Agents that the tier lacks',
    'The session loads an agent that it cannot invoke.',
  ],
  ['duplicate', 'Entries loaded twice', 'They make the manifest harder to follow.'],
  ['unknown_zone', 'Unknown zones', 'Such an agent counts as kernel, so forks do not see it.'],
  ['held_run', 'Runs that are held back', 'They do not go on until their logs are mended.'],
  ['damaged_run', 'Damaged run logs', 'Part of what happened cannot be shown.'],
  ['skipped_folder', 'Folders skipped for their size', 'Their files are not listed or searched.'],
  [
    'one_sided_route',
    'One-sided routes',
    'Only one end lists the other, so no packet can start on them.',
  ],
];

const POSITIONS = new Map(KINDS.map(([code], index) => [code, index]));

export function rankFindings<T extends Worded<Finding>>(findings: T[]): T[] {
  const weight = ({ severity, code }: Worded<Finding>) =>
    SEVERITIES.indexOf(severity) * 1000 + (POSITIONS.get(code) ?? KINDS.length);
  return findings.toSorted((a, b) => weight(a) - weight(b));
}

export function groupFindings(ranked: Worded<Finding>[]): Health['groups'] {
  const groups = new Map<string, Health['groups'][number]>();
  for (const { code, severity } of ranked) {
    const plain = code.charAt(0).toUpperCase() + code.slice(1).replaceAll('_', ' ');
    const [, title = plain, why = ''] = KINDS[POSITIONS.get(code) ?? -1] ?? [];
    const group = groups.get(code) ?? { code, title, why, severity, count: 0 };
    group.count++;
    groups.set(code, group);
  }
  return [...groups.values()];
}
