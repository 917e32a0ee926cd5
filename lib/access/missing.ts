import { say } from '@/lib/contract/message';

/** What `notFound` says of each kind of thing. */
export const MISSING = {
  agent: say('missing.agent'),
  'approval-rule': say('missing.approval-rule'),
  briefing: say('missing.briefing'),
  'built-in-agent': say('missing.built-in-agent'),
  change: say('missing.change'),
  claim: say('missing.claim'),
  'escalation-chain': say('missing.escalation-chain'),
  file: say('missing.file'),
  job: say('missing.job'),
  'overwritten-edit': say('missing.overwritten-edit'),
  project: say('missing.project'),
  proposal: say('missing.proposal'),
  question: say('missing.question'),
  run: say('missing.run'),
  schedule: say('missing.schedule'),
  session: say('missing.session'),
  task: say('missing.task'),
  tool: say('missing.tool'),
  version: say('missing.version'),
  view: say('missing.view'),
  workflow: say('missing.workflow'),
};

export type MissingKind = keyof typeof MISSING;
