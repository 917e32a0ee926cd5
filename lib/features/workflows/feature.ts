import type { Feature } from '@/lib/access/feature';
import { say } from '@/lib/contract/message';
import { planAcknowledge, planAnswer } from './answer';
import { ambientView } from './board-view';
import { planClaim } from './claim-task';
import { planChain, planRule } from './oversight-actions';
import { oversightView } from './oversight-forms';
import { planSummary } from './packet-summary';
import { planAgain } from './run-again';
import { runView } from './run-view';
import { planRelease, planSignal } from './signal-task';
import {
  planCancel,
  planDeleteWorkflow,
  planIntervene,
  planPause,
  planResume,
  planRetry,
  planStart,
} from './steer';
import { stepAgentsView } from './step-agents-view';
import { planSwitch } from './switches';
import { planTakeOver } from './take-over';
import { brainWorkflows } from './tool';
import { planAsk, planBegin, planRead, planSpend, planWait } from './worker-actions';
import { workFeature } from './work-feature';

export const workflowsFeature = {
  views: {
    ambient: ['Workflows, runs, and the questions that await a person. Paged.', ambientView],
    oversight: ['The approval rules and escalation chains.', oversightView],
    'runs/{id}': [
      "A run's steps and memory. Paged; ?step= filters, ?entry= gives one whole.",
      runView,
    ],
    ...workFeature.views,
    'step-agents': ['The agents that can be given a step of a workflow.', stepAgentsView],
  },
  actions: {
    'run.start': ['anyone', planStart],
    'run.again': ['anyone', planAgain],
    'run.pause': ['people', planPause],
    'run.resume': ['people', planResume],
    'run.cancel': ['people', planCancel],
    'run.takeover': ['people', planTakeOver],
    'run.retry': ['people', planRetry],
    'run.intervene': ['people', planIntervene],
    'task.claim': ['agents', planClaim],
    'task.signal': ['agents', planSignal],
    'task.release': ['agents', planRelease],
    'task.begin': ['runner', planBegin],
    'task.spend': ['runner', planSpend],
    'task.read': ['runner', planRead],
    'task.wait': ['runner', planWait],
    'task.ask': ['runner', planAsk],
    ...workFeature.actions,
    'task.summarize': ['runner', planSummary],
    'interaction.acknowledge': ['people', planAcknowledge],
    'interaction.answer': ['people', planAnswer],
    'ambient.switch': ['people', planSwitch],
    'ambient.tick': ['anyone', () => ({ summary: say('workflows.deadlines-up-date') })],
    'oversight.rule': ['people', planRule],
    'oversight.chain': ['people', planChain],
    'workflow.delete': ['people', planDeleteWorkflow],
  },
  tools: { brain_workflows: brainWorkflows },
} satisfies Feature;
