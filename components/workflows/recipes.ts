import { spell, spellList } from '@/lib/base/yaml/spell';
import { t } from '@/lib/client/words';
import type { StepAgent } from '@/lib/contract/views/workflows';

/** The work that a recipe needs an agent for, with the names that suit it, the best first. */
export const roles = {
  fix: { label: t('workflows.agent-that-fixes'), suits: [/^debug/, /bug|fix/] },
  spec: {
    label: t('workflows.recipe-spec-writer-field'),
    suits: [/^tech-lead$/, /^(architect|planner|spec)$/],
  },
  code: {
    label: t('workflows.recipe-coder-field'),
    suits: [/^(dev|developer|coder|engineer|implementer)$/],
  },
  test: { label: t('workflows.agent-that-tests'), suits: [/^test/, /^qa$/] },
  review: { label: t('workflows.agent-that-reviews'), suits: [/^code-review/, /^review(er)?$/] },
  any: { label: t('workflows.agent'), suits: [] },
} satisfies Record<string, { label: string; suits: RegExp[] }>;

export type Role = keyof typeof roles;

/** The agent of each role. With none, any worker takes the step. */
export type Cast = Partial<Record<Role, string>>;

/** A built-in agent does its own check and nothing else. */
export function agentsFor(role: Role, agents: StepAgent[]): StepAgent[] {
  return agents.filter(({ builtIn }) => role === 'any' || !builtIn);
}

export function castAmong(agents: StepAgent[]): Cast {
  const ready = agents.filter(({ builtIn, status }) => !builtIn && !status).map(({ id }) => id);
  return Object.fromEntries(
    Object.entries(roles).map(([role, { suits }]) => [
      role,
      suits.flatMap((pattern) => ready.filter((id) => pattern.test(id)))[0],
    ]),
  );
}

export function checksAmong(agents: StepAgent[]): string[] {
  return ['manifest-checker', 'health-checker', 'claim-auditor'].filter((check) =>
    agents.some(({ id }) => id === check),
  );
}

// In English: a key of the file.
const named = (agent: string | undefined) =>
  agent ? `agents: ${spellList([agent])}` : `# ${t('workflows.any-worker-hint')}`;

const quoted = (text: string) => spell(text, 'single');

export interface Recipe {
  /** Also the name that is suggested for the file. */
  id: string;
  title: string;
  description: string;
  roles: Role[];
  body(cast: Cast, agents: StepAgent[]): string;
}

export const recipes: [Recipe, ...Recipe[]] = [
  {
    id: 'fix-a-bug',
    title: t('workflows.fix-a-bug'),
    description: t('workflows.recipe-bug-description'),
    roles: ['fix'],
    // In English: the keys of the file, and the instructions for a model.
    body: ({ fix }) => `inputs:
  bug:
    label: ${spell(t('workflows.what-is-wrong'))}
    description: ${spell(t('workflows.recipe-bug-hint'))}
    required: true

chain:
  - step: 1
    type: code
    story_angle: ${quoted(t('workflows.fix', { bug: '{{inputs.bug}}' }))}
    ${named(fix)}
    instructions: >
      Reproduce the bug and find its cause. Make the smallest change that fixes it, add a test that
      fails without it, and run the tests. Return a summary in Markdown, and the numbers of
      tests.passed and tests.failed.
    review: true # ${t('workflows.recipe-gate-diff')}
`,
  },
  {
    id: 'review-a-branch',
    title: t('workflows.review-a-branch'),
    description: t('workflows.recipe-review-description'),
    roles: ['review'],
    // In English: the keys of the file, and the instructions for a model.
    body: ({ review }) => `inputs:
  branch:
    label: ${spell(t('workflows.branch'))}
    required: true
  base:
    label: ${spell(t('workflows.compare-with'))}
    default: main

chain:
  - step: 1
    type: review
    story_angle: ${quoted(t('workflows.review-against', { branch: '{{inputs.branch}}', base: '{{inputs.base}}' }))}
    ${named(review)}
    instructions: >
      Read what the branch changes since it left the base, without checking it out or editing a
      file. Look for bugs, risks and missing tests. Return a summary in Markdown with each finding,
      its file and its line, the gravest first.
    review: true # ${t('workflows.recipe-gate-findings')}
`,
  },
  {
    id: 'build-a-feature',
    title: t('workflows.build-a-feature'),
    description: t('workflows.recipe-feature-description'),
    roles: ['spec', 'code', 'test', 'review'],
    // In English: the keys of the file, and the instructions for a model.
    body: ({ spec, code, test, review }) => `inputs:
  feature:
    label: ${spell(t('workflows.instruction-field'))}
    description: ${spell(t('workflows.recipe-feature-hint'))}
    required: true

chain:
  - step: 1
    type: spec
    story_angle: ${quoted(t('workflows.specify', { feature: '{{inputs.feature}}' }))}
    ${named(spec)}
    instructions: >
      Read the code and edit nothing. Return a summary in Markdown with the behaviour, the edge
      cases and the files to change. Ask if the request is unclear.

  - step: 2
    type: code
    story_angle: ${spell(t('workflows.write-the-code'))}
    ${named(code)}
    instructions: Build what the spec in your memory describes. Return a summary of the change.

  - step: 3
    type: test
    story_angle: ${spell(t('workflows.recipe-tests-step'))}
    ${named(test)}
    instructions: >
      Cover the spec with tests, run them, and mend what fails. Return the numbers of tests.passed
      and tests.failed.
    gate: 0-failures
    retries: 1

  - step: 4
    type: review
    story_angle: ${spell(t('workflows.review-whole-change'))}
    ${named(review)}
    instructions: >
      Compare the change with the spec, mend what falls short, and run the tests again. Return a
      summary of the whole change in Markdown, and the numbers of tests.passed and tests.failed.
    review: true # ${t('workflows.recipe-gate-diff')}
`,
  },
  {
    id: 'check-the-brain',
    title: t('workflows.check-the-brain'),
    description: t('workflows.recipe-checkup-description'),
    roles: [],
    // In English: the keys of the file, and the instructions for a model.
    body: (_cast, agents) => `# schedule: '0 9 * * 1'

for_each:
  items: ${spellList(checksAmong(agents))}
  spawn: '{{item}}'
  on_return: { success: next_item, fail: next_item, error: next_item }

on_complete: ${quoted(t('workflows.of-checks-passed', { passed: '{{success_count}}', total: '{{total}}' }))}
`,
  },
  {
    id: 'my-chain',
    title: t('workflows.your-own-chain'),
    description: t('workflows.chain-description'),
    roles: ['any'],
    // In English: the keys of the file, and the instructions for a model.
    body: ({ any }) => `inputs:
  task: { label: ${spell(t('workflows.recipe-task-field'))}, required: true }

chain:
  - step: 1
    type: code
    story_angle: '{{inputs.task}}'
    ${named(any)}
    review: true # ${t('workflows.recipe-gate-result')}
    # gate: human # ${t('workflows.expected-gate-values')}
    # retries: 1
`,
  },
  {
    id: 'my-fan-out',
    title: t('workflows.your-own-fan-out'),
    description: t('workflows.for-each-description'),
    roles: ['any'],
    // In English: the keys of the file, and the instructions for a model.
    body: ({ any }) => `concurrency: 1

for_each:
  items: [first, second]
  story_angle: ${quoted(t('workflows.look-at', { item: '{{item}}' }))}
  ${named(any)}
  on_return: { success: next_item, fail: ESCALATE, error: ESCALATE }
`,
  },
];

/** The first text of a new workflow. It is valid as it stands. */
export function recipeText(recipe: Recipe, name: string, cast: Cast, agents: StepAgent[]): string {
  const title = name === recipe.id ? recipe.title : name;
  // In English: the keys of the file.
  return `name: ${spell(title)}\ndescription: ${spell(recipe.description)}\n\n${recipe.body(cast, agents)}`;
}
