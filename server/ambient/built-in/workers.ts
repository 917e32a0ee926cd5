import type { BuiltInAgent } from '@/lib/contract/built-in-agents';
import type { Worker } from '../worker';
import { auditClaims } from './claim-auditor';
import { checkHealth } from './health-checker';
import { checkManifests } from './manifest-checker';
import { scanPatterns } from './pattern-scribe';

export const builtInWorkers: Record<BuiltInAgent, Worker> = {
  'manifest-checker': checkManifests,
  'claim-auditor': auditClaims,
  'health-checker': checkHealth,
  'pattern-scribe': scanPatterns,
};
