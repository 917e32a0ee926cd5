/** Every term of art that the console shows, explained once. */
export const glossary = {
  BACT: 'Your private notebook of what worked. Nobody else can read it.',
  BSI: 'Brain Session Index: the register of which sessions are working on which part of the brain.',
  L0: 'The kernel files that every session loads first.',
  L1: 'The files that this type of session always loads at boot.',
  L2: 'The files that load after L1. An entry with {project} loads only when the session names a project.',
  L3: 'The files that load on demand, never at boot.',
  'Layer 0': 'The constitution, which every boot loads first. Without it the brain halts.',
  'boot mode':
    'How much a session loads: FULL, SEMI+, SEMI or NO. It steps down when a layer is missing.',
  'cold start': 'A session that boots with no handoff. It passes if it becomes productive in time.',
  drift: 'A version that differs from the one that the brain has on record.',
  claim: 'A session’s notice that it is working on part of the brain, so that others keep clear.',
  footprint: 'The share of the model’s context window that a session fills at boot.',
  fork: 'Someone who builds on this brain’s kernel without seeing it. They get the project layer alone.',
  gate: 'The lowest tier that unlocks an agent or a session.',
  kernel: 'CORTEX itself: the rules and core agents that a brain is built on.',
  lock: 'A short, exclusive hold on one file. It lapses when it expires.',
  manifest: 'The file that lists what one type of session loads, layer by layer.',
  overlap: 'Two active claims cover the same files, so their sessions may overwrite each other.',
  posture:
    'The part that a machine plays for this brain: which sessions it runs, and whether they may change the kernel.',
  proposal: 'A change that an agent suggests. Nothing is written until a person approves it.',
  route: 'A direction in which one agent may send signals to another.',
  signal: 'A message from one agent or session to another. It is pending until it is delivered.',
  stale: 'A claim that outlived its expiry without being closed. Its session has probably ended.',
  tier: 'The level of access that decides which agents and sessions are unlocked.',
  window:
    'How much of a run’s memory fits in a task’s packet. The rest is condensed into a digest.',
  zone: 'The layer that an agent belongs to: kernel, project or personal.',
} as const;

export type TermName = keyof typeof glossary;
