import { flagAt, get, isNull, keysOf, textsAt } from '@/lib/base/yaml/tree';
import { COMPOSE_FILE, localComposeOf } from './compose';
import { derive } from './derive';
import { yamlRoot } from './documents';

export interface Posture {
  id: string;
  sessions: '*' | string[];
  kernelWrite: boolean;
  active: boolean;
}

const DEFAULT_POSTURE = 'master';

/** What each kind of machine may do, in CORTEX 3. Postures take the place of tiers, and lock no agent. */
export const readPostures = derive((brain): Posture[] => {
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
