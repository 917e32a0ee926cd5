// All in English: a model reads it.
/** The signals that end a worker's turn, for connected agents and the executor alike. */
export const signalGuide = `- RETURN {"result": {"status": "ok", "text": "what you did"}} when you are done. The status is ok, partial or fail. Add whatever payload.context.task.expects asks for, such as "verdict" or "tests": {"failed": 0}.
- ESCALATE {"context": "the question", "options": ["one way", "another"]} when a person must choose. The task comes back with the answer in its memory.
- BLOCKED_ON {"context": "what is missing"} when you cannot go on without something.
- ERROR {"context": "the cause"} when the work cannot be done.

An agent that has a soul reflects before every RETURN, as the prompt "reflect" describes: did this work confirm a value, strain one, or change its mind? It then adds "reflected": true to the result, even with nothing to note. Without result.reflected, its RETURN is refused.

Report only what you really did, and put no secret in a payload.`;
