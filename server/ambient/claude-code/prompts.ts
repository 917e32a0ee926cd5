import { signalGuide } from '@/lib/contract/signal-guide';
import { answerSignals } from '../executor/read-answer';
import type { Assignment } from '../worker';
import { ANSWER_TOOL } from './stream';

// All in English: these are prompts.

export const MCP_SERVER = 'brain';

export const answerJsonSchema = {
  type: 'object',
  properties: {
    signal: { type: 'string', enum: answerSignals },
    payload: {
      type: 'object',
      description: 'RETURN: result. ERROR and BLOCKED_ON: context. ESCALATE: context and options.',
    },
  },
  required: ['signal', 'payload'],
};

const IN_WORK_TREE =
  "Your working folder is a git work tree of the project, made for this run. Paths in the packet's scope are relative to it. Edit it freely. Do not commit, push or change branch: Cosmos commits your changes when you answer.";
const IN_SCRATCH =
  "This run has no repository. Your working folder is a scratch folder of the run, and paths in the packet's scope are files of the brain.";

export function systemPrompt(protocol: string, { workTree }: Assignment): string {
  return `# Your protocol

${protocol.trim()}

# How you work

You do one step of a workflow that Cosmos runs, and nobody is at the terminal.
${workTree ? IN_WORK_TREE : IN_SCRATCH}
Read and change the brain through the MCP server "${MCP_SERVER}". You hold your task already: do not claim, signal or release tasks there.
A tool that needs a permission waits until a person has decided. If it is denied, do not work round that.

# How to answer

End by calling ${ANSWER_TOOL} with a signal and its payload:

${signalGuide}

In a result, add "summary": what you changed and why, in Markdown, for the person who reviews it.
`;
}

const FIRST =
  'Do the task in this packet, within its scope. Its memory holds the results of earlier steps and attempts, and the answers and guidance of people.';
const AGAIN =
  "Go on with your task. The newest entries in this packet's memory say why you are back: a person's answer, a review's feedback, or an interruption. After an interruption, check what was done: a tool call that has no result may not have run, and was not denied.";

/** The packet is the last line, as it is for any executor. */
export function taskPrompt({ packet }: Assignment, resumes: boolean): string {
  return `${resumes ? AGAIN : FIRST}\n\n${JSON.stringify(packet)}\n`;
}
