import { say } from '@/lib/contract/message';
import { readHealth } from '@/lib/mcp/read-health';
import { concluded, type Worker } from '../worker';
import { scopeTest } from '@/lib/base/scope';

/** Gives counts and no path: whoever reads the run may not be allowed to see the files. */
export const checkHealth: Worker = async ({ engine, packet }) => {
  const inScope = scopeTest(packet.scope.files);
  const health = await readHealth(engine);
  const findings = health.findings.filter(({ path = '' }) => inScope(path));
  const failures = findings.filter(({ severity }) => severity === 'error').length;
  const warnings = findings.filter(({ severity }) => severity === 'warning').length;
  const groups = health.groups
    .map(({ code, title }) => ({
      code,
      title,
      count: findings.filter((finding) => finding.code === code).length,
    }))
    .filter(({ count }) => count > 0);
  const text = say('runner.health-summary', { failures, warnings });
  return concluded(text, {
    status: failures > 0 ? 'fail' : 'ok',

    failures,
    warnings,
    groups,
  });
};
