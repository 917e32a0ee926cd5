export type Form = 'chain' | 'fan_out';

/** The first text of a new workflow. It is valid as it stands. */
export function starterText(form: Form, name: string, agent: string): string {
  const quoted = (text: string) => (/^[a-z][\w-]*$/i.test(text) ? text : JSON.stringify(text));
  const head = `${quoted(name)}
description: Say what this workflow is for.
# schedule: '0 9 * * 1'
`;
  if (form === 'chain') {
    return `name: ${head}
chain:
  - step: 1
    type: code
    story_angle: Do the work
    agents: [${quoted(agent)}]
    review: true # a person reads the result

  - step: 2
    type: code
    story_angle: Finish it
    agents: [${quoted(agent)}]
    gate: human # or 0-failures, or never
    # retries: 1
    # on_verdict: { REDO: 1 }
`;
  }
  return `workflow: ${head}concurrency: 1

for_each:
  items: [first, second]
  spawn: ${quoted(agent)}
  scope:
    zone: project
    files: ['projets/{{item}}.md']
  on_return:
    success: → next_item
    fail: → ESCALATE human
    error: → ESCALATE human
`;
}
