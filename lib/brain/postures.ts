import { flagAt, get, isNull, keysOf, textsAt } from '@/lib/base/yaml/tree';
import type { Gates } from '@/lib/contract/views/gates';
import { COMPOSE_FILE, localComposeOf } from './compose';
import { derive } from './derive';
import { yamlRoot } from './documents';

const DEFAULT_POSTURE = 'master';

/** What each kind of machine may do, in CORTEX 3. Postures take the place of tiers, and lock no agent. */
export const readPostures = derive((brain): Gates['postures'] => {
  const active = localComposeOf(brain).posture ?? DEFAULT_POSTURE;
  return [...keysOf(get(yamlRoot(brain, COMPOSE_FILE), 'postures'))].map(([id, { node }]) => {
    const sessions = textsAt(node, 'sessions');
    return {
      id,
      sessions: sessions.includes('*') || isNull(get(node, 'sessions')) ? '*' : sessions,
      kernelWrite: flagAt(node, 'kernel_write') ?? false,
      active: id.toLowerCase() === active,
    };
  });
});
