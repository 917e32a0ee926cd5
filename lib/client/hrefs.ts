const at = (page: string, param: string) => (id: string) =>
  `${page}?${param}=${encodeURIComponent(id)}`;

export const agentHref = at('/', 'agent');
export const briefingHref = at('/today', 'briefing');
export const changeHref = at('/history', 'change');
export const claimHref = at('/state', 'claim');
export const manifestHref = at('/sessions', 'session');
export const noteHref = at('/notes', 'path');
export const projectHref = at('/projects', 'project');
export const projectSessionsHref = at('/live', 'project');
export const proposalHref = at('/proposals', 'proposal');
/** The review of releasing a claim, or the reason why it cannot be released. */
export const releaseHref = at('/today', 'release');
export const runHref = at('/ambient', 'run');
export const sessionHref = at('/live', 'session');
export const trialHref = (proposal: string) => `${proposalHref(proposal)}&trial=1`;
export const workflowHref = at('/ambient', 'workflow');
