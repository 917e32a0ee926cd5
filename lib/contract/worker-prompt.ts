// In English: how the first prompt of a worker begins, with Claude Code and with a plain command.
const OPENING = /^(Do the task in this packet\b|# Your protocol\s)/;

/** Tells a worker's session from a person's by its first prompt, which outlives the run's log. */
export const isWorkerPrompt = (text: string | undefined) => OPENING.test(text ?? '');
