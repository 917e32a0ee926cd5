import { expect, it } from 'vitest';
import { openBrain } from '../brain';
import { chance } from './chance';
import { brokenViews, fullBrain, NOON, readEverything } from './full-brain';

const NUMBERS = ['0', '-1', '0.0001', '1e308', '-1e308', '1e999', 'NaN', '9'.repeat(400), '1e15'];
const DATES = ['0000-01-01', '9999-12-31T23:59:59-23:00', '2026-02-31T25:61Z', '9999999999999'];
const VALUES = [
  ...['', '~', '[]', '{}', '[[a]]', '{a: {b: 1}}', '"*"', '*x', '|', '"', '[', 'true', '%', '\\'],
  ...['__proto__', 'constructor', 'toString', '../..', '/', '#', '"\\ud800"', '"\\0"', 'free'],
  ...['0 0 31 2 *', '99999999999999d', 'core', 'human', 'pro', '{{item}}', '(', '$&'],
];
const JUNK = [
  '\0',
  '\u2028',
  '\ufeff',
  '\r',
  '\t',
  ': ',
  '- ',
  '\n---\n',
  '\n<<<<<<< HEAD\n',
  '```',
];

function damage(text, { below, pick }) {
  const lines = text.split('\n');
  const [one, other, offset] = [below(lines.length), below(lines.length), below(text.length + 1)];
  const sometimes = (pattern, values) =>
    text.replace(pattern, (found) => (below(3) ? found : pick(values)));
  return pick([
    () => text.slice(0, offset),
    () => lines.toSpliced(one, 1 + below(3)).join('\n'),
    () => lines.with(one, lines[other]).with(other, lines[one]).join('\n'),
    () => lines.toSpliced(one, 0, lines[other]).join('\n'),
    () => text.slice(0, offset) + pick(JUNK) + text.slice(offset),
    () => text.replace(/(?<=[ ~])\d+(?=[m% \n])/g, () => pick(NUMBERS)),
    () => sometimes(/\d{4}-\d\d-\d\d[\dT:Z]*/g, DATES),
    () => sometimes(/(?<=: |- ).+/g, [...VALUES, ...NUMBERS, ...DATES]),
    () => sometimes(/[\w-]+(?=:)/g, ['__proto__', 'constructor', '<<', '""', 'extends']),
  ])();
}

const requests = [
  { type: 'run.start', workflow: 'chain' },
  { type: 'run.start', workflow: 'sweep' },
  { type: 'route.set', from: 'debug', to: 'review', enabled: true },
  { type: 'tier.set', tier: 'pro' },
  { type: 'claim.close', id: 'sess-a' },
  { type: 'ambient.switch', kind: 'schedule', id: 'sweep', on: true },
];
const tools = ['brain_boot', 'brain_state', 'brain_workflows', 'brain_agents', 'brain_focus'];

it('answers every view, tool and dry run, however the files are damaged', async () => {
  const brain = await openBrain(fullBrain, { now: () => NOON });
  for (let seed = 1; seed <= Number(process.env.COSMOS_ROUNDS ?? 25); seed++) {
    const dice = chance(seed);
    const files = Object.entries(fullBrain).map(([path, text]) => {
      // Without these two, most views have nothing to say.
      const spared = /^brain-(constitution\.md|compose\.yml)$/.test(path) ? 5 : 1;
      return [path, dice.below(spared) ? text : damage(text, dice)];
    });
    await brain.change(Object.fromEntries(files));

    for (const session of [brain.owner, brain.fork])
      expect.soft(brokenViews(await readEverything(session)), `seed ${seed}`).toEqual([]);
    const answers = {};
    for (const tool of tools) answers[tool] = (await brain.agent.call(tool)).structuredContent;
    for (const action of requests)
      answers[action.type] = await brain.owner.act(action, { dryRun: true });
    expect.soft(brokenViews(answers), `seed ${seed}`).toEqual([]);
  }
});
