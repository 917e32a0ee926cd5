import type { Health } from '@/lib/contract/views/health';
import type { EngineClient } from './engine-client';

/** `brain://health`, with the findings of every page. */
export async function readHealth(
  engine: Pick<EngineClient, 'read'>,
  params: { accepted?: 1 } = {},
): Promise<Health> {
  const health = await engine.read('health', params);
  const { findings } = health;
  while (findings.length < health.page.total) {
    const next = await engine.read('health', { ...params, offset: findings.length });
    if (next.findings.length === 0) break;
    findings.push(...next.findings);
  }
  return {
    ...health,
    page: { ...health.page, limit: Math.max(health.page.limit, findings.length) },
  };
}
