import { stringify } from 'yaml';
import { canonical, classOfName } from '@/lib/access/classes';
import { holdsClaim } from '@/lib/access/isolation';
import { mayRead, notFound } from '@/lib/access/policy';
import type { WriteContext } from '@/lib/access/viewer';
import { HOUR, iso } from '@/lib/base/text/time';
import { setSource, setValue } from '@/lib/base/yaml/edit';
import { spellList } from '@/lib/base/yaml/spell';
import { DEFAULT_TTL_HOURS } from '@/lib/brain/claim-terms';
import {
  activeClaimsOf,
  claimsOf,
  hasEnded,
  scopePath,
  scopesOverlap,
  splitScope,
  type Claim,
} from '@/lib/brain/claims';
import { contains, normalizePath } from '@/lib/brain/paths';
import type { Plan } from '@/lib/brain/plan';
import { Refusal } from '@/lib/contract/errors';
import type { ActionOf } from '@/lib/contract/write';

/** Where two sessions at once could corrupt what every other session loads. */
function inKernelZone(scope: string): boolean {
  return (
    scopePath(scope) === '' ||
    ['kernel', 'protocol', 'gates'].includes(classOfName(scopePath(scope)))
  );
}

/** Whether the part that two claims have in common, the narrower scope, is in the kernel zone. */
function overlapsInKernel(scope: string[], other: Claim): boolean {
  return scope.some((mine) =>
    other.scope.some((theirs) => {
      const shared = contains(scopePath(mine), scopePath(theirs)) ? theirs : mine;
      return (
        scopesOverlap([mine], [theirs]) && (inKernelZone(shared) || other.row.zone === 'kernel')
      );
    }),
  );
}

function checkedScope(given: string | string[]): string[] {
  const scope = [given].flat().flatMap(splitScope);
  if (scope.length > 0 && scope.every((part) => scopePath(part) === '' || normalizePath(part)))
    return scope;
  throw new Refusal(
    'invalid',
    'A scope is made of files or folders inside the brain, such as "projets/shop.md" or "wiki/".',
  );
}

export function planOpenClaim(
  { brain, viewer }: WriteContext,
  action: ActionOf<'claim.open'>,
): Plan {
  const { id, ttlHours = DEFAULT_TTL_HOURS } = action;
  const scope = checkedScope(action.scope);
  const path = `claims/${id}.yml`;
  // Opening a claim must not be a way into a folder that is someone else's.
  const workspace = brain
    .under('workspace')
    .filter((file) => contains(canonical(`workspace/${id}`), canonical(file.path)));
  const taken =
    [...claimsOf(brain).keys()].some((other) => canonical(other) === canonical(id)) ||
    brain.file(path);
  if (taken || workspace.some((file) => !mayRead(brain, viewer, file.path))) {
    throw new Refusal('conflict', `The claim id ${id} is in use. Choose another.`);
  }
  const overlapping = activeClaimsOf(brain).filter((other) => scopesOverlap(scope, other.scope));
  const blocking = overlapping.find((other) => overlapsInKernel(scope, other));
  if (blocking) {
    throw new Refusal(
      'conflict',
      `This overlaps the claim ${blocking.id} in the kernel zone, which takes one claim at a time. Wait until it closes.`,
    );
  }
  const text = stringify(
    {
      version: 1,
      sess_id: id,
      type: action.kind,
      scope: scope.join(', '),
      status: 'open',
      agent: action.agent ?? viewer.principal.name,
      opened_by: viewer.id,
      opened_at: iso(brain.now()),
      expires_at: iso(brain.now() + ttlHours * HOUR),
      project: action.project,
      story_angle: action.story,
      parent_sess: action.parent,
      handoff_level: action.handoffLevel,
    },
    { lineWidth: 0 },
  );
  const warnings = overlapping.map(
    (other) => `This overlaps the open claim ${other.id} (${other.scope.join(', ')}).`,
  );
  return {
    summary: `Opened the claim ${id}`,
    edits: [{ path, text, privileged: true }],
    result: { warnings },
    effects: warnings.map((warning) => ({ tone: 'warn', text: warning })),
  };
}

function heldClaim({ brain, viewer }: WriteContext, id: string) {
  const claim = claimsOf(brain).get(id);
  if (!claim) throw notFound('claim');
  const file = brain.file(claim.path ?? '');
  if (!file)
    throw new Refusal(
      'forbidden',
      'This claim is in the database, which Cosmos only reads. Use the program that opened it.',
    );
  if (!holdsClaim(viewer, claim)) throw new Refusal('forbidden', 'Another agent holds this claim.');
  return { claim, file, fields: /^claim:/m.test(file.text) ? ['claim'] : [] };
}

export function planCloseClaim(
  context: WriteContext,
  { id, coldStartPassed }: ActionOf<'claim.close'>,
): Plan {
  const { claim, file, fields } = heldClaim(context, id);
  if (hasEnded(claim)) throw new Refusal('conflict', `The claim ${id} is ${claim.status} already.`);
  if (claim.row.handoff_level?.toUpperCase() === 'NO' && coldStartPassed === undefined) {
    throw new Refusal(
      'invalid',
      'This was a cold start, so say whether it was productive in time, with coldStartPassed.',
    );
  }
  const changes = {
    status: 'closed',
    closed_at: iso(context.brain.now()),
    cold_start_kpi_pass: coldStartPassed,
  };
  const text = Object.entries(changes).reduce(
    (edited, [key, value]) =>
      value === undefined ? edited : setValue(edited, [...fields, key], value),
    file.text,
  );
  return {
    summary: `Closed the claim ${id}`,
    edits: [{ path: file.path, text, privileged: true }],
  };
}

export function planHandOffClaim(
  context: WriteContext,
  { id, to }: ActionOf<'claim.handoff'>,
): Plan {
  const { claim, file, fields } = heldClaim(context, id);
  const receivers = spellList([...new Set([...splitScope(claim.row.handed_to), to])]);
  const text = setSource(file.text, [...fields, 'handed_to'], receivers);
  return {
    summary: `Handed the workspace of ${id} on`,
    edits: [{ path: file.path, text, privileged: true }],
  };
}

/** Among agents, a claim that was opened through Cosmos reserves its scope. */
export function checkClaims({ brain, viewer }: WriteContext, path: string): void {
  if (viewer.human) return;
  const other = activeClaimsOf(brain).find(
    (claim) =>
      claim.row.opened_by &&
      !holdsClaim(viewer, claim) &&
      claim.scope.some((scope) => contains(canonical(scopePath(scope)), canonical(path))),
  );
  if (other)
    throw new Refusal(
      'locked',
      `${path} is in the scope of the claim ${other.id}, held by ${other.row.opened_by}. Wait until it closes.`,
    );
}
