/** The tool with which Claude Code asks the person something. Its words are the question. */
export const QUESTION_TOOL = 'AskUserQuestion';

/** These ask the person for more than a yes, which only the terminal can take. */
export const ASKING_TOOLS = [QUESTION_TOOL, 'ExitPlanMode'];
