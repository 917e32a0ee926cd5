import { spell, spellList } from '@/lib/base/yaml/spell';
import type { StepAgent } from '@/lib/contract/views/workflows';

/** The work that a recipe needs an agent for, with the names that suit it, the best first. */
export const roles = {
  fix: { label: 'Agent that fixes', suits: [/^debug/, /bug|fix/] },
  spec: {
    label: 'Agent that writes the spec',
    suits: [/^tech-lead$/, /^(architect|planner|spec)$/],
  },
  code: {
    label: 'Agent that writes the code',
    suits: [/^(dev|developer|coder|engineer|implementer)$/],
  },
  test: { label: 'Agent that tests', suits: [/^test/, /^qa$/] },
  review: { label: 'Agent that reviews', suits: [/^code-review/, /^review(er)?$/] },
  any: { label: 'Agent', suits: [] },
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

const named = (agent: string | undefined) =>
  agent ? `agents: ${spellList([agent])}` : '# No agent is named, so any worker takes it.';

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
    title: 'Fix a bug',
    description: 'Finds the cause, fixes it with a test, and shows you the diff.',
    roles: ['fix'],
    body: ({ fix }) => `inputs:
  bug:
    label: What is wrong?
    description: What happens, and what should happen instead.
    required: true

chain:
  - step: 1
    type: code
    story_angle: 'Fix: {{inputs.bug}}'
    ${named(fix)}
    instructions: >
      Reproduce the bug and find its cause. Make the smallest change that fixes it, add a test that
      fails without it, and run the tests. Return a summary in Markdown, and the numbers of
      tests.passed and tests.failed.
    review: true # you read the diff
`,
  },
  {
    id: 'review-a-branch',
    title: 'Review a branch',
    description: 'Reads what a branch changes, and reports what to mend.',
    roles: ['review'],
    body: ({ review }) => `inputs:
  branch:
    label: Branch
    required: true
  base:
    label: Compare with
    default: main

chain:
  - step: 1
    type: review
    story_angle: 'Review {{inputs.branch}} against {{inputs.base}}'
    ${named(review)}
    instructions: >
      Read what the branch changes since it left the base, without checking it out or editing a
      file. Look for bugs, risks and missing tests. Return a summary in Markdown with each finding,
      its file and its line, the gravest first.
    review: true # you read the findings
`,
  },
  {
    id: 'build-a-feature',
    title: 'Build a feature',
    description: 'Writes a spec, the code and the tests, reviews them, and shows you the diff.',
    roles: ['spec', 'code', 'test', 'review'],
    body: ({ spec, code, test, review }) => `inputs:
  feature:
    label: What should it do?
    description: Who needs it, and how you would know that it works.
    required: true

chain:
  - step: 1
    type: spec
    story_angle: 'Specify: {{inputs.feature}}'
    ${named(spec)}
    instructions: >
      Read the code and edit nothing. Return a summary in Markdown with the behaviour, the edge
      cases and the files to change. Ask if the request is unclear.

  - step: 2
    type: code
    story_angle: Write the code
    ${named(code)}
    instructions: Build what the spec in your memory describes. Return a summary of the change.

  - step: 3
    type: test
    story_angle: Write and run the tests
    ${named(test)}
    instructions: >
      Cover the spec with tests, run them, and mend what fails. Return the numbers of tests.passed
      and tests.failed.
    gate: 0-failures
    retries: 1

  - step: 4
    type: review
    story_angle: Review the whole change
    ${named(review)}
    instructions: >
      Compare the change with the spec, mend what falls short, and run the tests again. Return a
      summary of the whole change in Markdown, and the numbers of tests.passed and tests.failed.
    review: true # you read the diff
`,
  },
  {
    id: 'check-the-brain',
    title: 'Check the brain',
    description: 'Checks the manifests, the health and the claims. It needs no model.',
    roles: [],
    body: (_cast, agents) => `# schedule: '0 9 * * 1'

for_each:
  items: ${spellList(checksAmong(agents))}
  spawn: '{{item}}'
  on_return: { success: next_item, fail: next_item, error: next_item }

on_complete: '{{success_count}} of {{total}} checks passed'
`,
  },
  {
    id: 'my-chain',
    title: 'Your own chain',
    description: 'Steps in order, with gates between them.',
    roles: ['any'],
    body: ({ any }) => `inputs:
  task: { label: What is to be done?, required: true }

chain:
  - step: 1
    type: code
    story_angle: '{{inputs.task}}'
    ${named(any)}
    review: true # you read the result
    # gate: human # or 0-failures, or never
    # retries: 1
`,
  },
  {
    id: 'my-fan-out',
    title: 'Your own fan-out',
    description: 'The same task for each item of a list.',
    roles: ['any'],
    body: ({ any }) => `concurrency: 1

for_each:
  items: [first, second]
  story_angle: 'Look at {{item}}'
  ${named(any)}
  on_return: { success: next_item, fail: ESCALATE, error: ESCALATE }
`,
  },
];

/** The first text of a new workflow. It is valid as it stands. */
export function recipeText(recipe: Recipe, name: string, cast: Cast, agents: StepAgent[]): string {
  const title = name === recipe.id ? recipe.title : name;
  return `name: ${spell(title)}\ndescription: ${recipe.description}\n\n${recipe.body(cast, agents)}`;
}
