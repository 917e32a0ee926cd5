import type { Brain } from '@/lib/brain/brain';
import { composeOf } from '@/lib/brain/compose';
import { activeTierOf } from '@/lib/brain/public-facts';
import { tierNamed } from '@/lib/brain/tiers';
import { principalId, type Principal } from '@/lib/contract/principal';

export type Role = 'owner' | 'fork' | 'agent';

/** A principal as one brain treats it now. */
export interface Viewer {
  id: string;
  principal: Principal;
  role: Role;
  human: boolean;
  /** The brain says `kerneluser: false`: it is a fork's own, and has no owner above them. */
  ownBrain: boolean;
  /** The tier that limits this viewer. Undefined when nothing is locked for them. */
  tier: string | undefined;
}

export function viewerOf(brain: Brain, principal: Principal): Viewer {
  const { unreadable, kernelUser } = composeOf(brain);
  const hasOwner = kernelUser && !unreadable;
  const human = principal.kind === 'owner' || principal.kind === 'fork';
  let role: Role = 'agent';
  if (human) role = principal.kind === 'owner' && hasOwner ? 'owner' : 'fork';
  // Where the owner gets the fork view, so does a person behind an agent's key, without its rights.
  const demoted = principal.forPerson && !hasOwner;
  if (demoted) role = 'fork';
  const preview = hasOwner && principal.previewTier && tierNamed(brain, principal.previewTier)?.id;
  return {
    id: principalId(principal),
    principal: demoted ? { ...principal, readOnly: true } : principal,
    role,
    human,
    ownBrain: !kernelUser && !unreadable,
    tier: role === 'owner' ? undefined : preview || activeTierOf(brain),
  };
}

/** The person who serves a brain with `kerneluser: false`. They get the fork view of a brain that is theirs. */
export function servesOwnBrain({ ownBrain, principal }: Viewer): boolean {
  return ownBrain && principal.kind === 'owner';
}

/** Transcripts are the business of the person at this machine. No fork link and no agent gets them. */
export function seesSessions(viewer: Viewer): boolean {
  return viewer.role === 'owner' || servesOwnBrain(viewer);
}

/** A fork link, as opposed to the person who serves a brain of their own. */
export function isGuest(viewer: Viewer): boolean {
  return viewer.role === 'fork' && !seesSessions(viewer);
}

/** A brain, whole or not, with the viewer for whom something is being decided. */
export interface Viewpoint {
  brain: Brain;
  viewer: Viewer;
}

export function viewpointOf(brain: Brain, principal: Principal): Viewpoint {
  return { brain, viewer: viewerOf(brain, principal) };
}

/** What a planner gets: the whole brain, and who asks for the change. */
export type WriteContext = Viewpoint;

/** What a view or a tool gets: the brain as its viewer may see it. Only `seenBy` makes one. */
export interface Reader extends Viewpoint {
  brain: Brain & { readonly gated: true };
}
