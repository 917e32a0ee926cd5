import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseWorkflow } from './workflows';

const read = (text) => parseWorkflow({ path: 'workflows/flow.yml', text });
const step = (...lines) => `chain:\n  - step: 1\n${lines.map((line) => `    ${line}\n`).join('')}`;
const inBraces = (keys) => `chain:\n  - { step: 1, ${keys} }\n`;

describe('a guard with a slip in it', () => {
  it.each([
    [inBraces('gate:human'), { gate: 'human' }],
    [inBraces('type:deploy'), { type: 'deploy', external: true }],
    [step('type: “deploy”'), { type: 'deploy', external: true }],
    [step('type: [deploy]'), { type: 'deploy', external: true }],
    [step('type: Déploiement'), { type: 'deploy', external: true }],
    [step('type: deploy-prod'), { type: 'deploy-prod', external: true }],
    [step('gate\u00a0:\u00a0«\u00a0human\u00a0»'), { gate: 'human' }],
    [step('gate: 0 failures'), { gate: '0-failures' }],
    [step('irreversible: oui'), { external: true }],
    [step('review: true,'), { review: true }],
    [step('scope: { zone: kernal, files: [a.md] }'), { zone: 'kernel' }],
  ])('is read in %j', (text, expected) => {
    expect(read(text)).toMatchObject({ status: 'ready', steps: [expected] });
  });

  it.each(['“draft”', 'draft.', '[draft]', 'Brouillon', 'darft', 'draft (for now)'])(
    'keeps a workflow with the status %s a draft',
    (status) => expect(read(`status: ${status}\n${step()}`).status).toBe('draft'),
  );

  it.each([
    [step('gates: human'), 3],
    [`${step()}gate: human\n`, 3],
    [`${step()}type: deploy\n`, 3],
    [`${step()}  - gate: human\n`, 3],
    [`${step()}  - type: deploy\n    agents: [ship]\n`, 3],
    [`${step('gate: human')}${step()}`, 4],
    [`status: on hold\n${step()}`, 1],
    [`statut: brouillon\n${step()}`, 1],
    [`enabled: false\n${step()}`, 1],
    [step('status: draft'), 3],
    [step('type: deploy', 'step: 2', 'type: code'), 4],
    [step('type: [code, deploy]'), 3],
    [step('satellite_type: deploy'), 3],
    [step('irréversible: true'), 3],
    [step('reversible: false'), 3],
    [step('requires_approval: true'), 3],
    [step('agnets: [ship]'), 3],
    [step('scope:', '  files: [a.md]', '  gate: human'), 5],
    [step('story_angle: |', '  Ship it', '  gate: human'), 5],
    [step('story_angle: Ship it', '  gate:human'), 4],
    [inBraces('story_angle: Ship it gate: human'), 2],
    [inBraces('gate human'), 2],
    ['for_each:\n  items: [a]\n  spawn: { agent: ship, gate: human }\n', 3],
    ['for_each:\n  items: [a]\n  on_return: { failure: stop }\n', 3],
    [`schedule: 0 9 * * *\ntimezone: Asia/Tokio\n${step()}`, 2],
  ])('stops %j, and names line %i', (text, line) => {
    const { status, diagnostics } = read(text);
    expect(status).toBe('invalid');
    expect(diagnostics).toContainEqual(expect.objectContaining({ severity: 'error', line }));
  });
});

it("gives the worker a step's own keys, even those that resemble ours", () => {
  const details = {
    date: 'Friday',
    rate: 1,
    score: 3,
    preview: true,
    reviewer: 'sam',
    internal: true,
    notify: 'human',
    status: 'todo',
  };
  const lines = Object.entries(details).map(([key, value]) => `${key}: ${value}`);
  const workflow = read(step(...lines, 'inputs: { type: deploy }', 'title: "Explain gate: human"'));
  expect(workflow.diagnostics).toEqual([]);
  expect(workflow.steps[0].details).toEqual({ ...details, inputs: { type: 'deploy' } });
});

it('takes a guard from a merged template', () => {
  const workflow = read(`guarded: &guarded\n  gate: human\n${step('<<: *guarded')}`);
  expect(workflow).toMatchObject({ status: 'ready', steps: [{ gate: 'human' }] });
});

describe('no small slip removes a guard without a diagnostic', () => {
  const guards = [
    ['gate', 'human', ({ gate }) => gate === 'human'],
    ['gate', 'never', ({ gate }) => gate === 'never'],
    ['gate', '0-failures', ({ gate }) => gate === '0-failures'],
    ['external', 'true', ({ external }) => external],
    ['irreversible', 'true', ({ external }) => external],
    ['review', 'true', ({ review }) => review],
    ['type', 'deploy', ({ external }) => external],
    ['status', 'draft', () => false],
  ];
  const OTHER_KEYS = [
    ['agents: [ship]'],
    ['story_angle: Ship it'],
    ['story_angle: "Ship it"'],
    ['story_angle: |', '  Ship it'],
    ['scope:', '  files: [a.md]'],
    ['inputs:', '  colour: red'],
    ['notes:', '  - first'],
  ];
  const indented = (lines, indent) => lines.map((line) => indent + line).join('\n');
  /** Each puts `§` where a step's guard goes. */
  const layouts = [
    (other) => `chain:\n  - step: 1\n${indented([...other, '§'], '    ')}\n  - step: 2\n`,
    (other) => `chain:\n  - step: 1\n${indented([...other, '§'], '    ')}\n`,
    (other) => `chain:\n- step: 1\n${indented(['§', ...other], '  ')}\n`,
    (other) => `for_each:\n  items: [a]\n${indented([...other, '§'], '  ')}\n`,
    () => 'chain:\n  - { step: 1, title: Ship it, §, agents: [ship] }\n',
    () => 'chain:\n  - { step: 1, agents: [ship], § }\n',
  ];
  const character = fc.constantFrom(...'aesx -_.,;:=\'"“”[]{}\t\n\u00a0\u200b');
  const slips = fc.oneof(
    fc.constant((text, at) => text.slice(0, at) + text.slice(at + 1)),
    fc.constant((text, at) => text.slice(0, at + 1) + text.slice(at)),
    fc.constant(
      (text, at) => text.slice(0, at) + text.charAt(at + 1) + text[at] + text.slice(at + 2),
    ),
    fc.constant((text, at) => text.slice(0, at) + text[at].toUpperCase() + text.slice(at + 1)),
    character.map((typed) => (text, at) => text.slice(0, at) + typed + text.slice(at)),
    character.map((typed) => (text, at) => text.slice(0, at) + typed + text.slice(at + 1)),
    fc
      .constantFrom('', ' ', '  ', '    ', '      ', '        ', '\t', '  - ')
      .map(
        (indent) => (text, _at, start) =>
          text.slice(0, start).replace(/(?<=^|\n) *$/, indent) + text.slice(start),
      ),
    fc.constant(
      (text, _at, start) => `${text.slice(0, start).replace(/[\s,]+$/, '')} ${text.slice(start)}`,
    ),
  );

  it('in any layout', () => {
    const cases = [
      fc.constantFrom(...guards),
      fc.constantFrom(...layouts),
      fc.constantFrom(...OTHER_KEYS),
      slips,
      fc.nat(1000),
    ];
    fc.assert(
      fc.property(...cases, ([key, value, holds], layout, other, slip, place) => {
        const template =
          key === 'status'
            ? `name: Flow\n§\n${layout(other).replace('§', 'retries: 1')}`
            : layout(other);
        const guard = `${key}: ${value}`;
        const start = template.indexOf('§');
        const text = template.replace('§', guard);
        const isGuarded = ({ status, steps }) =>
          status === 'draft' || (status === 'ready' && !!holds(steps[0]));
        expect(isGuarded(read(text))).toBe(true);

        const slipped = slip(text, start + (place % (guard.length + 1)), start);
        const workflow = read(slipped);
        const isRefused = workflow.diagnostics.some(({ severity }) => severity === 'error');
        expect(isRefused || isGuarded(workflow), slipped).toBe(true);
      }),
      { seed: 12, numRuns: 5000 },
    );
  });
});
