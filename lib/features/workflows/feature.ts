import type { Feature } from '@/lib/access/feature';
import { stepAgentsView } from '@/lib/access/records/seen-agent-jobs';
import { keptFoldersView } from '@/lib/access/records/seen-branch';
import { changesView } from '@/lib/access/records/seen-changes';
import { workView } from '@/lib/access/records/seen-work';
import { say } from '@/lib/contract/message';
import { planChain, planRule } from './oversight/actions';
import { oversightView } from './oversight/forms';
import { planDiscard, planKeep, planOpen } from './repository/folder-actions';
import { planBranch, planCommit, planShow } from './repository/work-actions';
import { planAcknowledge, planAnswer } from './steering/answer';
import { planCarry } from './steering/carry';
import { planSchedule } from './steering/set-schedule';
import {
  planCancel,
  planDeleteWorkflow,
  planIntervene,
  planPause,
  planResume,
  planRetry,
} from './steering/steer';
import { planSwitch } from './steering/switches';
import { planTakeOver } from './steering/take-over';
import { planSummary } from './tasks/packet-summary';
import { planRelease, planSignal } from './tasks/signal-task';
import {
  planAsk,
  planBegin,
  planName,
  planRead,
  planSpend,
  planWait,
} from './tasks/worker-actions';
import { ambientView } from './views/board-view';
import { runView } from './views/run-view';
import { brainWorkflows } from './views/tool';

export const workflowsFeature = {
  views: {
    ambient: ['Workflows, runs, and the questions that await a person. Paged.', ambientView],
    oversight: ['The approval rules and escalation chains.', oversightView],
    'runs/{id}': [
      "A run's steps and memory. Paged; ?step= filters, ?entry= gives one whole.",
      runView,
    ],
    'changes/{id}': [
      "The diff of a run's branch, with warnings; ?step= as of that step's result, ?path= one file.",
      changesView,
    ],
    'kept-folders': ['The folders that hold work which is on no branch.', keptFoldersView],
    work: ['The steps at work, with their output; ?run= filters.', workView],
    'step-agents': ['The agents that can be given a step of a workflow.', stepAgentsView],
  },
  actions: {
    'run.pause': ['people', planPause],
    'run.resume': ['people', planResume],
    'run.cancel': ['people', planCancel],
    'run.takeover': ['people', planTakeOver],
    'run.retry': ['people', planRetry],
    'run.carry': ['people', planCarry],
    'run.intervene': ['people', planIntervene],
    'task.signal': ['agents', planSignal],
    'task.release': ['agents', planRelease],
    'task.begin': ['runner', planBegin],
    'task.spend': ['runner', planSpend],
    'task.name': ['runner', planName],
    'task.read': ['runner', planRead],
    'task.wait': ['runner', planWait],
    'task.ask': ['runner', planAsk],
    'task.branch': ['runner', planBranch],
    'task.show': ['runner', planShow],
    'run.commit': ['runner', planCommit],
    'folder.keep': ['runner', planKeep],
    'folder.open': ['host', planOpen],
    'folder.discard': ['host', planDiscard],
    'task.summarize': ['runner', planSummary],
    'interaction.acknowledge': ['people', planAcknowledge],
    'interaction.answer': ['people', planAnswer],
    'ambient.switch': ['people', planSwitch],
    'ambient.tick': ['anyone', () => ({ summary: say('workflows.no-deadlines-due') })],
    'oversight.rule': ['people', planRule],
    'oversight.chain': ['people', planChain],
    'workflow.schedule': ['people', planSchedule],
    'workflow.delete': ['people', planDeleteWorkflow],
  },
  tools: { brain_workflows: brainWorkflows },
} satisfies Feature;
