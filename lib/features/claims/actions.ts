import { stringify } from 'yaml';
import type { Planner } from '@/lib/access/feature';
import { holdsClaim } from '@/lib/access/isolation';
import { mayRead, notFound } from '@/lib/access/policy';
import type { WriteContext } from '@/lib/access/viewer';
import { HOUR, iso } from '@/lib/base/time';
import { setSource, setValues } from '@/lib/base/yaml/edit';
import { spellList, type Scalar } from '@/lib/base/yaml/spell';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { hasEnded, splitScope, type Claim } from '@/lib/brain/claim';
import { claimInRow } from '@/lib/brain/claim-join';
import { scopePath } from '@/lib/brain/claim-overlaps';
import { DEFAULT_TTL_HOURS } from '@/lib/brain/claim-terms';
import { activeClaimsOf, isStale, unendedClaimsOf } from '@/lib/brain/claims';
import { claimHoursOf } from '@/lib/brain/manifests';
import { canonical, contains } from '@/lib/brain/paths';
import { warn, type ClaimWrite, type FileEdit, type Plan } from '@/lib/brain/plan';
import { generationOf } from '@/lib/brain/public-facts';
import { ON_BRANCH, type Row } from '@/lib/brain/row';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { conflict, forbidden, invalid } from '@/lib/contract/refusals';
import { askedScope, type AskedScope } from './scopes';
import {
  checkDatabaseAnswers,
  checkRowFits,
  closingFields,
  databaseTime,
  opensInDatabase,
} from './store';

const idInUse = (id: string) => conflict('claims.id-taken', { id });

/** Refuses a claim that cannot open beside `others`. Gives those that it merely overlaps. */
function checkBeside(
  brain: Brain,
  id: string,
  scope: AskedScope,
  others: readonly Claim[],
): Claim[] {
  const name = canonical(id);
  if (others.some((other) => canonical(other.id) === name)) throw idInUse(id);
  const overlapping = others.filter(
    (other) => !hasEnded(other) && !isStale(brain, other) && scope.overlaps(other),
  );
  const blocking = overlapping.find(scope.isBlockedBy);
  if (!blocking) return overlapping;
  throw conflict('claims.kernel-overlap-refused', { id: blocking.id });
}

export const planOpenClaim: Planner<'claim.open'> = ({ brain, viewer }, action) => {
  const { id, kind } = action;
  const inDatabase = opensInDatabase(brain);
  const scope = askedScope(brain, action);
  const path = `claims/${id}.yml`;
  // Opening a claim must not be a way into a folder that is someone else's.
  const workspace = brain
    .under('workspace')
    .filter((file) => contains(canonical(`workspace/${id}`), canonical(file.path)));
  if (brain.file(path) || workspace.some((file) => !mayRead(brain, viewer, file.path)))
    throw idInUse(id);
  const namesakes = brain.claims().find({ by: 'name', key: canonical(id) });
  const warnings = checkBeside(brain, id, scope, [...namesakes, ...unendedClaimsOf(brain)]).map(
    (other) => say('claims.overlap-warning', { id: other.id, scope: other.scope.join(', ') }),
  );
  const plan: Plan = {
    summary: say('claims.opened-the-claim', { id }),
    result: { warnings },
    effects: warnings.map(warn),
  };

  const ofType = generationOf(brain).claimsLastByType ? claimHoursOf(brain, kind) : undefined;
  const hours = action.ttlHours ?? ofType ?? DEFAULT_TTL_HOURS;
  const time = inDatabase ? databaseTime : iso;
  const fields = {
    type: kind,
    scope: scope.text,
    status: 'open',
    agent: action.agent ?? viewer.principal.name,
    opened_by: viewer.id,
    opened_at: time(brain.now()),
    expires_at: time(brain.now() + hours * HOUR),
    project: action.project ?? scope.project,
    story_angle: action.story,
    parent_sess: action.parent,
    handoff_level: action.handoffLevel,
    zone: action.zone,
  };
  if (!inDatabase) {
    const text = stringify({ version: 1, sess_id: id, ...fields }, { lineWidth: 0 });
    return { ...plan, edits: [{ path, text, privileged: true }] };
  }
  const row = { ...fields, zone: scope.zone, ttl_hours: String(Math.ceil(hours)) };
  checkRowFits(brain, id, row);
  const toClaim = (other: Row) => claimInRow(brain, other);
  const check = (rows: readonly Row[]) => void checkBeside(brain, id, scope, rows.map(toClaim));
  return { ...plan, claim: { id, opens: true, fields: row, check } };
};

function heldClaim({ brain, viewer }: WriteContext, id: string) {
  const claim = brain.claims().get(id);
  if (claim?.source !== 'file') checkDatabaseAnswers(brain);
  if (!claim) throw notFound('claim');
  if (!holdsClaim(viewer, claim)) throw forbidden('claims.held-by-other-agent');
  const branch = claim.row[ON_BRANCH];
  if (branch) throw forbidden('claims.change-on-other-machine', { branch });
  return { claim, file: brain.file(claim.path ?? '') };
}

/** Changes a claim's row, unless another program has ended, replaced or handed on the claim since. */
export function rowUpdate(
  brain: Brain,
  claim: Claim,
  fields: Row,
  alsoDeciding: string[] = [],
): ClaimWrite {
  const { id } = claim;
  function check(rows: readonly Row[]): void {
    const row = rows.find(({ sess_id }) => sess_id === id);
    const now = row && claimInRow(brain, row).row;
    const deciding = ['status', 'opened_at', 'opened_by', 'handed_to', ...alsoDeciding];
    if (now && deciding.every((key) => now[key] === claim.row[key])) return;
    throw conflict('claims.changed-meanwhile', { id });
  }
  return { id, opens: false, fields, check };
}

/** Where a claim's file has its fields. */
const blockIn = (file: BrainFile) => (/^claim:/m.test(file.text) ? ['claim'] : []);

/** The edit that closes a claim's file, with more fields to set. */
export function closedFile(
  brain: Brain,
  file: BrainFile,
  more: Record<string, Scalar | undefined>,
): FileEdit {
  const fields = { status: 'closed', closed_at: iso(brain.now()), ...more };
  return { path: file.path, text: setValues(file.text, blockIn(file), fields), privileged: true };
}

function closedRow(brain: Brain, claim: Claim, coldStartPassed: boolean | undefined): Row {
  return {
    ...closingFields(brain, claim, 'success'),
    cold_start_kpi_pass: coldStartPassed === undefined ? undefined : String(+coldStartPassed),
  };
}

export const planCloseClaim: Planner<'claim.close'> = (context, { id, coldStartPassed }) => {
  const { brain } = context;
  const { claim, file } = heldClaim(context, id);
  if (hasEnded(claim)) throw conflict('claims.ended-already', { id, status: claim.status });
  if (claim.row.handoff_level?.toUpperCase() === 'NO' && coldStartPassed === undefined)
    throw invalid('claims.cold-start-result-required');
  // A claim that is in both places closes in both, or the next sync would open its row again.
  return {
    summary: say('claims.closed-the-claim', { id }),
    edits: file && [closedFile(brain, file, { cold_start_kpi_pass: coldStartPassed })],
    claim:
      claim.source === 'database'
        ? rowUpdate(brain, claim, closedRow(brain, claim, coldStartPassed))
        : undefined,
  };
};

export const planHandOffClaim: Planner<'claim.handoff'> = (context, { id, to }) => {
  const { claim, file } = heldClaim(context, id);
  const before = splitScope(claim.row.handed_to);
  const receivers = [...new Set([...before, to])];
  const summary = say('claims.workspace-handed-on', { id });
  if (before.includes(to)) return { summary, edits: [] };
  if (!file)
    return { summary, claim: rowUpdate(context.brain, claim, { handed_to: receivers.join(', ') }) };
  const text = setSource(file.text, [...blockIn(file), 'handed_to'], spellList(receivers));
  return { summary, edits: [{ path: file.path, text, privileged: true }] };
};

/** Among agents, a claim that was opened through Cosmos reserves its scope, unless that is a label. */
export function checkClaims({ brain, viewer }: WriteContext, path: string): void {
  if (viewer.human) return;
  const { scopesAreLabels } = generationOf(brain);
  const other = activeClaimsOf(brain).find(
    (claim) =>
      claim.row.opened_by &&
      // Cosmos has only ever written paths into a claim's file.
      (!scopesAreLabels || claim.path) &&
      !holdsClaim(viewer, claim) &&
      claim.scope.some((scope) => contains(canonical(scopePath(scope)), canonical(path))),
  );
  if (!other) return;
  const message = say('claims.path-claimed', { path, id: other.id, holder: other.row.opened_by });
  throw new Refusal('locked', message, { holder: other.id });
}
