export function agentFile(
  scope,
  {
    sends = ['orchestrator'],
    receives = ['orchestrator', 'human'],
    signals = ['SPAWN', 'RETURN'],
    head = '',
    body = '',
  } = {},
) {
  const list = (names) =>
    JSON.stringify(names)
      .replaceAll(',', ', ')
      .replace(/"(\w[\w-]*)"/g, '$1');
  return `---
type: agent
${head}brain:
  scope: ${scope}
  ipc:
    receives_from: ${list(receives)}
    sends_to: ${list(sends)}
    signals: ${list(signals)}
---

# Protocol

## boot-summary

Do the work with care.

## detail

A longer account of how the work is done, which costs more to load at boot.
${body}
`;
}

export function constitution(version = '1.1.0', sections = [1, 2, 3, 4, 5, 6, 7, 8, 9]) {
  const body = sections.map((number) => `## ${number}. Article\n\nText.\n`).join('\n');
  return `---\nversion: "${version}"\ncontext_tier: always\n---\n\n# Constitution\n\n${body}`;
}

/** Each zone, three tiers and one manifest: small enough to hold in the head while reading a test. */
export const smallBrain = {
  'KERNEL.md': '# Kernel\n',
  'brain-constitution.md': constitution(),
  'now.md': '# Now\n\nShipping.\n',
  'focus.md': '# Focus\n\nThe démo.\n',
  'wiki/guide.md': '# Guide\n\n## Setup\n\nInstall it.\n\n## Usage\n\nRun it.\n',
  'projets/shop.md': '# Shop\n',
  'agents/orchestrator.md': agentFile('kernel', {
    sends: ['*'],
    receives: ['*'],
    head: 'description: Hands out work\n',
  }),
  'agents/warden.md': agentFile('kernel', { sends: ['debug'] }),
  'agents/debug.md': agentFile('project', {
    sends: ['orchestrator', 'review', 'diary'],
    signals: ['SPAWN', 'RETURN', 'HANDOFF', 'CHECKPOINT'],
  }),
  'agents/review.md': agentFile('project', { receives: ['orchestrator', 'human', 'debug'] }),
  'agents/ship.md': agentFile('project'),
  'agents/diary.md': agentFile('personal'),
  'brain-compose.yml': `version: "1.0.0"
kerneluser: true
feature_sets:
  free:
    coach_level: boot     # a light touch
    sessions: [work]
    agents:
      - orchestrator
      - debug
      - review
      - diary
  pro:
    extends: free
    distillation: true
    sessions:
      extends: free
      - audit
    agents:
      - ship
  full:
    extends: pro
    sessions: "*"
    agents: "*"
`,
  'brain-compose.local.yml': 'instances:\n  main:\n    feature_set: free\n    active: true\n',
  'contexts/session-work.yml': `session_type: work
description: Project work
L0:
  - KERNEL.md
  - brain-compose.local.yml
L1:
  - now.md             # where we were
  - agents/diary.md    # private
  - agents/debug.md
L1_pro:
  - agents/ship.md
L2:
  template: "projets/{project}.md"
  extras: []
context_target:
  total_boot: "~28%"
`,
};
