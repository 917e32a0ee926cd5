import { say } from '@/lib/contract/message';
import type { SessionView } from '@/lib/contract/views/sessions';
import { concluded, failed, type Worker } from '../worker';
import { scopeTest } from '@/lib/base/scope';

/** These leave a boot correct, if wasteful. */
const ADVICE = ['duplicate', 'agent_not_in_tier'];

function problemsOf({ path, diagnostics, total, threshold }: SessionView) {
  const problems = diagnostics
    .filter(({ code }) => !ADVICE.includes(code))
    .map(({ code, line, message }) => ({ path, line, code, message }));
  if (total.percent <= threshold.percent) return problems;
  // In English: it is data of the result, which the next step's worker reads.
  const message = `It loads ${total.percent}% of the context window, over its ${threshold.percent}% threshold. Trim it.`;
  return [...problems, { path, code: 'over_threshold', message }];
}

export const checkManifests: Worker = async ({ engine, packet }) => {
  const inScope = scopeTest(packet.scope.files);
  const sessions = (await engine.read('sessions')).sessions.filter(({ path }) => inScope(path));
  if (sessions.length === 0) {
    const scope = packet.scope.files.join(', ') || say('runner.this-brain');
    return failed(say('runner.no-manifest-in-scope', { scope }));
  }

  const reports = await Promise.all(
    sessions.map(async ({ id }) => problemsOf(await engine.read('sessions/{id}', { id }))),
  );
  const faulty = reports.filter((problems) => problems.length > 0).length;
  const passed = sessions.length - faulty;
  return concluded(say('runner.manifests-summary', { passed, faulty }), {
    status: faulty > 0 ? 'fail' : 'ok',

    tests: { passed, failed: faulty },
    problems: reports.flat(),
  });
};
