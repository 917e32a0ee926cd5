import { byteLength } from '@/lib/base/text/lines';
import { iso, parseTime } from '@/lib/base/time';
import { parseYaml } from '@/lib/base/yaml/parse';
import { spell } from '@/lib/base/yaml/spell';
import {
  entriesOf,
  get,
  itemsOf,
  numberAt,
  textAt,
  wordAt,
  type YamlNode,
} from '@/lib/base/yaml/tree';
import { limits } from '@/lib/contract/limits';
import { say } from '@/lib/contract/message';
import type { RunStatus } from '@/lib/contract/views/workflows';
import type { Brain, BrainFile } from '../brain';
import { perFile } from '../derive';
import { stem } from '../paths';
import type { Run } from './run';

function outcomeOf(run: Run): string {
  if (run.phase !== 'succeeded') return run.phase;
  return run.counts.failed > 0 ? 'partial' : 'success';
}

/** The record that CORTEX reads. The log stays the truth, so a huge run may leave steps out of it. */
export function writeRecord(run: Run): string {
  const steps: string[] = [];
  let room = limits.fileBytes - 4096;
  for (const { step, lease, signal, result, status, startedAt, endedAt = 0 } of run.steps) {
    if (!lease) continue;
    const duration = Math.max(0, endedAt - (startedAt ?? endedAt));
    const outcome = result?.status ?? status;
    // In English: this is YAML.
    const line = `\n    - { item: ${spell(step.id)}, agent: ${spell(lease.agent)}, signal_out: SPAWN, signal_in: ${signal === 'SPAWN' ? null : (signal ?? null)}, result: ${outcome}, duration_ms: ${duration} }`;
    room -= byteLength(line);
    if (room > 0) steps.push(line);
  }
  // In English: this is YAML.
  return `version: 1
run:
  workflow: ${spell(run.definition.id)}
  started_at: "${iso(run.startedAt)}"
  completed_at: "${iso(run.endedAt ?? run.startedAt)}"
  steps:${steps.join('') || ' []'}
  escalations: ${run.events.filter(({ to }) => to === 'escalated').length}
  errors: ${run.events.filter(({ result }) => result && result.status !== 'ok').length}
  outcome: ${outcomeOf(run)}
`;
}

/** The causes that a record gives under `errors` or `escalations`; a bare count gives none. */
function causesIn(node: YamlNode | undefined): string[] {
  return itemsOf(node).flatMap(({ node: item }) => {
    const named = ['cause', 'reason', 'error', 'message', 'context'].map((key) =>
      textAt(item, key),
    );
    return textAt(item) ?? named.find(Boolean) ?? textAt(entriesOf(item)[0]?.node) ?? [];
  });
}

export function isGood(result: string | undefined): boolean {
  return /^(ok|succe|pass|complet|done|partial)/.test(result ?? '');
}

function statusOf(outcome: string | undefined, ended: boolean): RunStatus {
  if (/cancel|abort/.test(outcome ?? '')) return 'cancelled';
  if (outcome === undefined) return ended ? 'succeeded' : 'running';
  if (/escalat|wait/.test(outcome) && !ended) return 'waiting';
  if (/running|progress/.test(outcome)) return 'running';
  return isGood(outcome) ? 'succeeded' : 'failed';
}

export const readRecord = perFile((file: BrainFile) => {
  const { root, problems } = parseYaml(file.text);
  const run = get(root, 'run') ?? root;
  const endedAt = parseTime(textAt(run, 'completed_at'), 'local');
  const workflow = textAt(run, 'workflow');
  const [problem] = problems;
  return {
    id: stem(file.path),
    workflow: workflow ?? 'unknown',
    status: workflow ? statusOf(wordAt(run, 'outcome'), endedAt !== undefined) : 'failed',
    partial: !!workflow && wordAt(run, 'outcome')?.startsWith('partial') === true,
    outcome: workflow ? textAt(run, 'outcome') : say('workflows.record-without-workflow'),
    problem:
      problem &&
      say('workflows.record-line-problem', { line: problem.line, message: problem.message }),
    startedAt: parseTime(textAt(run, 'started_at'), 'local') ?? file.modifiedAt,
    endedAt,
    steps: itemsOf(get(run, 'steps')).map(({ node }) => ({
      item: textAt(node, 'item') ?? textAt(node, 'step'),
      agent: textAt(node, 'agent'),
      signal: textAt(node, 'signal_in'),
      result: wordAt(node, 'result') ?? wordAt(node, 'result', 'status'),
      durationMs: numberAt(node, 'duration_ms'),
    })),
    errors: causesIn(get(run, 'errors')),
    escalations: causesIn(get(run, 'escalations')),
  };
});

export type RunRecord = ReturnType<typeof readRecord>;

/** The record that another program wrote: one with no log of ours beside it. */
export function foreignRecord(brain: Brain, id: string): RunRecord | undefined {
  const sql = 'SELECT path FROM runs WHERE id = ? AND isForeign';
  const file = brain.file(brain.select<{ path: string }>('runs', sql, id)[0]?.path ?? '');
  return file && readRecord(file);
}
