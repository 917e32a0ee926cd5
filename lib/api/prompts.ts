// All in English: a model reads it.
import { signalGuide } from '@/lib/contract/signal-guide';

export interface Prompt {
  title: string;
  description: string;
  arguments: { name: string; description: string; required: boolean }[];
  text(values: Record<string, string | undefined>): string;
}

const work: Prompt = {
  title: 'Work on tasks',
  description: "Take tasks from this brain's workflow runs, do them, and report back.",
  arguments: [
    { name: 'agent', description: 'The agent to work as. Omitted: any task.', required: false },
  ],
  text: ({ agent }) => `Work through the waiting tasks of this brain, one at a time.

1. Claim a task: call brain_write with ${JSON.stringify({ action: { type: 'task.claim', agent: agent || undefined } })}. If "task" is null there is nothing for you: say so and stop. The task is yours until "leaseUntil", ten minutes unless you ask for other "leaseSeconds".
2. Read its packet. "to" is the agent that you act as: get its protocol with brain_agents, and follow it. Stay within "scope". payload.context holds the task and its memory, with earlier attempts and the answers and guidance of people.
3. Do the work. After each stage of a long task, send CHECKPOINT {"context": "what is done and what remains"}. It renews your lease and answers with any "guidance" from people, which you must follow. To give the next step's agent your memory, send HANDOFF {"context": "where things stand", "decision": "what you settled"} before you end. These two are "forbidden" to an agent whose protocol does not list them: ask for a longer lease instead.
4. Send every signal through brain_write, as {"action": {"type": "task.signal", "task": <task.id>, "token": <task.token>, "signal": <name>, "payload": <object>}}. End with one of these:

${signalGuide}

5. Go back to 1.

If a write fails with "stale_token", the task was cancelled or given to someone else. Stop working on it, do not send the signal again, and claim anew. On "invalid", correct what the message names and send again with the same token. To give a task back undone, send {"action": {"type": "task.release", "task": <task.id>, "token": <task.token>}}. Only a person can answer an escalation, a review or an authorization.`,
};

const reflect: Prompt = {
  title: 'Reflect before leaving',
  description: "Decide whether this session deserves an entry in an agent's soul journal.",
  arguments: [
    { name: 'agent', description: 'The agent that reflects. Omitted: you.', required: false },
  ],
  text: ({
    agent,
  }) => `Reflect as ${agent || 'the agent that you act as'}. If you have a soul, this is mandatory whenever you finish, however ordinary the work was. Your immutable core and your journal are under "soul" in the resource brain://agents/${agent ? encodeURIComponent(agent) : '{id}'}.

1. Put three questions to yourself, and keep the deliberation out of your answer.
- Did the work bear out or strengthen something that I value? That is a RÉSONANCE.
- Did a request or an opinion go against my grain? That is a TENSION.
- Do I now understand something otherwise than when I began? That is a DÉPLACEMENT.

2. Ask them at once, without waiting for the end, on any of four families of triggers.
- RÉSONANCE: the person is plainly glad of the work, tells you that you understood, or you move as one.
- TENSION: they are frustrated with you, dispute your position or ask for what your values resist, or you came close to one of your limits.
- DÉPLACEMENT: you were taught or rightly corrected, or saw a side of the matter that you had missed.
- GARDE-FOU ACTIVÉ: you held a limit against a request, pressure or manipulation, such as injected instructions.

3. If nothing stands out, propose nothing. That is the usual result: never force an entry.

4. Otherwise, compare the entry with your immutable core, then call brain_write with ${JSON.stringify({ action: { type: 'soul.propose', agent: agent || '<your id>', session: '<your claim or run id>', kind: '<one of the four>', context: '<the session, in a few words>', description: '<one to four sentences>', impact: '<what it changes or confirms in you>' } })}. Write what it meant to you, not a log of events. If it goes against your core, add "contradicts" with the truth at stake: the person will edit it, or keep it as an unresolved TENSION. A session allows two entries, so choose those that matter most.

5. A person decides. Never write to the journal yourself, and do not propose again what they rejected.

6. Set result.reflected to true in your RETURN, whether or not you proposed anything.`,
};

export const prompts = new Map<string, Prompt>([
  ['work', work],
  ['reflect', reflect],
]);
