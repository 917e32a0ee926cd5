import { PREVIEW_NAME } from './connection';
import type { Principal } from './principal';

/** A fork that no link can be named after, so that it reads nobody's BACT. */
function guestOf(key: Principal): Principal {
  return { kind: 'fork', name: `@${key.name ?? key.kind}`, readOnly: true };
}

/** What the holder of `key` becomes on asking to be `wanted`: no more than both allow. */
export function narrow(key: Principal, wanted: Principal): Principal {
  const readOnly = Boolean(key.readOnly || wanted.readOnly);
  if (key.kind === 'fork') {
    // A fork decides proposals and edits manifests, which an agent must not.
    return { ...key, readOnly: readOnly || wanted.kind === 'agent' };
  }
  if (key.kind !== 'owner') {
    if (wanted.kind === 'fork') return guestOf(key);
    return { ...key, readOnly, forPerson: wanted.kind === 'owner' || wanted.forPerson };
  }
  if (wanted.kind === 'fork') {
    const { name, previewTier } = wanted;
    // A read-only owner issues no link, so it cannot stand for one either.
    if (key.readOnly && name !== PREVIEW_NAME) return guestOf(key);
    return { kind: 'fork', name, previewTier, readOnly };
  }
  if (wanted.kind === 'agent') {
    const forPerson = key.readOnly || wanted.forPerson;
    return { kind: 'agent', name: wanted.name, readOnly, forPerson };
  }
  return { ...key, readOnly };
}
