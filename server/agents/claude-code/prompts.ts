import { signalGuide } from '@/lib/contract/signal-guide';
import type { Opening } from '../agent-program';
import { answerSignals } from '../read-answer';

// All in English: these are prompts.

export const MCP_SERVER = 'brain';

/** The tool through which the model gives its answer. */
export const ANSWER_TOOL = 'StructuredOutput';

const resultJsonSchema = {
  type: 'object',
  description: 'With RETURN. Add whatever else the task expects.',
  properties: {
    status: { type: 'string', enum: ['ok', 'partial', 'fail'] },
    summary: { type: 'string', description: 'What you changed and why, in Markdown.' },
    evidence: {
      type: 'array',
      items: { type: 'string' },
      description: 'Where the task has criteria: what shows that each holds, in their order.',
    },
    verdict: { type: 'string', description: 'Where the task expects one.' },
    tests: {
      type: 'object',
      description: 'Only tests that you really ran.',
      properties: Object.fromEntries(
        ['passed', 'failed', 'skipped'].map((name) => [name, { type: 'integer' }]),
      ),
    },
    reflected: { type: 'boolean', description: 'Where the task expects it.' },
  },
};

export const answerJsonSchema = {
  type: 'object',
  properties: {
    signal: { type: 'string', enum: answerSignals },
    payload: {
      type: 'object',
      properties: {
        result: resultJsonSchema,
        context: { description: 'With ERROR, BLOCKED_ON and ESCALATE: the cause or the question.' },
        options: { type: 'array', description: 'With ESCALATE: the ways to choose from.' },
      },
    },
  },
  required: ['signal', 'payload'],
};

const IN_WORK_TREE =
  "Your working folder is a git work tree of the project, made for this run. Paths in the packet's scope are relative to it. Edit it freely. Do not commit, push or change branch: Cosmos commits your changes when you answer.";
const IN_SCRATCH =
  "This run has no repository. Your working folder is a scratch folder of the run, and paths in the packet's scope are files of the brain.";

export function systemPrompt({ instructions, isWorkTree }: Opening): string {
  return `# Your protocol

${instructions.trim()}

# How you work

You do one step of a workflow that Cosmos runs, and nobody is at the terminal.
${isWorkTree ? IN_WORK_TREE : IN_SCRATCH}
Read and change the brain through the MCP server "${MCP_SERVER}". You hold your task already: do not claim, signal or release tasks there.
A tool that needs a permission waits until a person has decided. If it is denied, do not work round that.
The step ends with your answer, and whatever you left running is then stopped. Wait for what you need before you answer, and schedule nothing for later.

# How to answer

End by calling ${ANSWER_TOOL} with a signal and its payload:

${signalGuide}

In a result, add "summary": what you changed and why, in Markdown, for the person who reviews it.
`;
}
