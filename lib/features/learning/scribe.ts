import type { Planner } from '@/lib/access/feature';
import { seesSessions, type WriteContext } from '@/lib/access/viewer';
import { groupBy, sumOf } from '@/lib/base/lists';
import { truncate } from '@/lib/base/text/lines';
import { setValue, setValues } from '@/lib/base/yaml/edit';
import { numberAt } from '@/lib/base/yaml/tree';
import type { Brain } from '@/lib/brain/brain';
import { editConfig } from '@/lib/brain/config';
import { derive } from '@/lib/brain/derive';
import type { Plan } from '@/lib/brain/plan';
import { isMeasured, proposalFile, type NewProposal } from '@/lib/brain/proposals/proposal';
import { hasProposal } from '@/lib/brain/proposals/proposal-kind';
import { configOf, isSwitchedOn } from '@/lib/brain/public-facts';
import { workflowsOf } from '@/lib/brain/workflows/workflows';
import { say } from '@/lib/contract/message';
import { forbidden, unlessRefused } from '@/lib/contract/refusals';
import { ruleRemovalProposals } from '@/lib/features/rules/removals';
import { correctionProposals } from './corrections/corrections-due';
import { manifestProposals } from './manifest-findings';
import { proposedEdit } from './propose';
import { loggedSightingsOf, runSightingsOf, type Sighting, type Trigger } from './sightings';

export const SCRIBE = 'pattern-scribe';

const DEFAULTS: Record<Trigger, number> = { pattern: 3, escalation: 2, error: 2 };
const MOST_EVIDENCE = 10;
const MOST_PER_SCAN = 50;

export function thresholdsOf(brain: Brain): typeof DEFAULTS {
  const read = (name: Trigger) =>
    Math.max(1, numberAt(configOf(brain), 'thresholds', name) ?? DEFAULTS[name]);
  return { pattern: read('pattern'), escalation: read('escalation'), error: read('error') };
}

/** The sightings, newest first, of each thing that has reached its threshold and was never proposed. */
const findingsOf = derive((brain): Sighting[][] => {
  const unproposed = [...loggedSightingsOf(brain), ...runSightingsOf(brain)].filter(
    ({ id }) => !hasProposal(brain, id),
  );
  const groups = groupBy(unproposed, ({ id }) => id);
  const thresholds = thresholdsOf(brain);
  return [...groups.values()].filter(
    (group) => countOf(group) >= thresholds[group[0]?.trigger ?? 'pattern'],
  );
});

const measuredProposalsOf = derive((brain): NewProposal[] =>
  [
    ...manifestProposals(brain, thresholdsOf(brain).pattern),
    ...correctionProposals(brain, thresholdsOf(brain).pattern).slice(0, MOST_PER_SCAN),
    ...ruleRemovalProposals(brain),
  ].map((each) => ({ ...each, by: SCRIBE })),
);

/** A yes or a no, so that a transcript's next line wakes nobody until the answer changes. */
export const hasFindings = derive(
  (brain) => findingsOf(brain).length > 0 || measuredProposalsOf(brain).length > 0,
);

const countOf = (group: Sighting[]) => sumOf(group, ({ count }) => count);

/** The mechanical remedies: more time for a step that timed out, a retry for one that has none. */
function remedyFor(
  brain: Brain,
  { trigger, workflow: id = '', stepId, cause }: Sighting,
): NewProposal['proposes'] {
  const workflow = workflowsOf(brain).get(id);
  const index = workflow?.steps.findIndex((step) => step.id === stepId) ?? -1;
  const step = workflow?.steps[index];
  const base = { type: 'workflow', file: workflow?.file.path };
  if (trigger === 'escalation') return { ...base, change: say('learning.suggest-write-answer') };
  const longer =
    step?.timeoutSeconds && cause.includes('passed its timeout')
      ? step.timeoutSeconds * 2
      : undefined;
  const prose = { ...base, change: say('learning.suggest-remove-cause') };
  if (!workflow || !step || (!longer && (step.retries || step.external))) return prose;
  const { path, text } = workflow.file;
  const place = workflow.definition.fanOut ? ['for_each'] : ['chain', index];
  const edited = unlessRefused(() =>
    setValue(text, [...place, longer ? 'timeout' : 'retries'], longer ?? 1),
  );
  if (edited === undefined) return prose;
  const change = longer
    ? say('learning.suggest-timeout', { id: step.id, seconds: longer })
    : say('learning.suggest-retry', { id: step.id });
  return { ...base, change, ...proposedEdit(brain, path, edited) };
}

function proposalFor(brain: Brain, latest: Sighting, group: Sighting[]): NewProposal {
  const { id, trigger, workflow } = latest;
  const cause = truncate(latest.cause, 200);
  const common = {
    id,
    by: SCRIBE,
    trigger,
    workflow,
    evidence: group.slice(0, MOST_EVIDENCE).map(({ evidence }) => evidence),
  };
  if (trigger === 'pattern') {
    const change = group.find(({ suggestion }) => suggestion)?.suggestion;
    const file = change?.match(/[\w./-]+\.(?:md|ya?ml)/g)?.find((path) => brain.file(path));
    const observed = say('learning.logged-count', { count: countOf(group) });
    return { ...common, pattern: cause, observed, proposes: { type: 'pattern', file, change } };
  }
  const pattern = say('learning.pattern-failing-workflow', { workflow, trigger, cause });
  return {
    ...common,
    pattern,
    observed: say('learning.seen-in-runs', { count: group.length }),
    proposes: remedyFor(brain, latest),
  };
}

export function planScan({ brain, viewer }: WriteContext): Plan {
  if (!isSwitchedOn(brain, 'agent', SCRIBE)) throw forbidden('learning.scribe-off');
  brain.live().said.corrections.catchUp();
  const proposals = findingsOf(brain)
    .slice(0, MOST_PER_SCAN)
    .flatMap((group) => (group[0] ? [proposalFor(brain, group[0], group)] : []))
    .concat(measuredProposalsOf(brain));
  const edits = proposals.map((proposal) => proposalFile(brain, proposal));
  const ids = proposals
    .map(({ id }) => id)
    .filter((id) => (isMeasured(id) ? seesSessions(viewer) : viewer.role !== 'fork'));
  return {
    summary: say('learning.looked-for-patterns'),
    edits: edits.length > 0 ? edits : undefined,
    result: viewer.role === 'fork' && !seesSessions(viewer) ? undefined : { proposals: ids },
  };
}

export const planThresholds: Planner<'scribe.set'> = (
  { brain },
  { pattern, escalation, error },
) => {
  const edit = editConfig(brain, (text) =>
    setValues(text, ['thresholds'], { pattern, escalation, error }),
  );
  return { summary: say('learning.thresholds-set'), edits: [edit] };
};
