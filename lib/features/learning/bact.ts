import { BACT_FOLDER, bactFile, bactName } from '@/lib/access/records/seen-bact';
import type { WriteContext } from '@/lib/access/viewer';
import type { LongList } from '@/lib/base/lists';
import { iso, parseTime } from '@/lib/base/time';
import { addItem, setValue } from '@/lib/base/yaml/edit';
import { parseYaml } from '@/lib/base/yaml/parse';
import { spell } from '@/lib/base/yaml/spell';
import { get, itemsOf, textAt } from '@/lib/base/yaml/tree';
import type { Brain, BrainFile, SqlValue } from '@/lib/brain/brain';
import { perFile } from '@/lib/brain/derive';
import { filesIn, syntaxDiagnostics } from '@/lib/brain/documents';
import { stem } from '@/lib/brain/paths';
import type { FileEdit, ListedRun, Plan } from '@/lib/brain/plan';
import { isMeasured, type Proposal } from '@/lib/brain/proposals/proposal';
import { JUDGED, listedRuns, type RunSelection } from '@/lib/brain/runs/listed-runs';
import { isWorkflowPath } from '@/lib/brain/workflows/workflows';
import { say, type Text } from '@/lib/contract/message';
import { approvalsOf, isUndone } from '@/lib/access/records/approvals';

export const parseBact = perFile((file) => {
  const document = parseYaml(file.text);
  const entries = itemsOf(get(document.root, 'entries')).map(({ node }) => ({
    date: textAt(node, 'date') ?? '',
    type: textAt(node, 'type') ?? 'change',
    pattern: textAt(node, 'pattern') ?? '',
    approved_by: textAt(node, 'approved_by') ?? '',
    applied_to: textAt(node, 'applied_to') ?? '',
    outcome: textAt(node, 'outcome'),
    /** The run that gave the outcome. */
    run: textAt(node, 'run'),
    proposal: textAt(node, 'proposal'),
    workflow: textAt(node, 'workflow'),
  }));
  return { entries, diagnostics: syntaxDiagnostics(file, document) };
});

export function learnedCycle(
  { brain, viewer }: WriteContext,
  proposal: Proposal,
  path: string,
): FileEdit {
  const file = bactFile(brain, viewer);
  const fields = {
    date: iso(brain.now()),
    type: proposal.type,
    pattern: proposal.pattern,
    approved_by: viewer.id,
    applied_to: path,
    outcome: null,
    proposal: proposal.id,
    workflow: proposal.workflow ?? (isWorkflowPath(path) ? stem(path) : null),
  };
  const entry = `{ ${Object.entries(fields)
    .map(([key, value]) => `${key}: ${spell(value)}`)
    .join(', ')} }`;
  // In English: the text of a file.
  const text = addItem(file?.text ?? 'version: 1\nentries:\n', ['entries'], entry);
  return { path: file?.path ?? `${bactName(viewer)}.yml`, text, privileged: true, copied: true };
}

/** A file's entries, each with its approval if this copy's history has it. */
export function cyclesIn(brain: Brain, file: BrainFile) {
  const earlier = new Map<string, number>();
  return parseBact(file).entries.map((entry) => {
    // A proposal that was undone and approved again has an entry for each approval.
    const { proposal = '' } = entry;
    const nth = earlier.get(proposal) ?? 0;
    earlier.set(proposal, nth + 1);
    const approvals = approvalsOf(brain).byProposal.get(proposal);
    return {
      entry,
      approval: approvals?.filter(({ change }) => change.logs.includes(file.path))[nth],
    };
  });
}

type RunSelector = (selection: RunSelection) => LongList<ListedRun>;

export type Cycle = ReturnType<typeof cyclesIn>[number];

function describe({ outcome, partial, setbacks }: ListedRun): Text {
  if (outcome !== 'succeeded') return say('learning.run-failed');
  const ending = partial ? say('learning.run-partly-failed') : say('learning.run-succeeded');
  return setbacks > 0 ? say('learning.run-with-setbacks', { ending, setbacks }) : ending;
}

/** Above zero if `next` did better than `last`. Two failures are alike, whatever their setbacks. */
function compareRuns(next: ListedRun, last: ListedRun): number {
  const rank = ({ outcome, partial }: ListedRun) => (outcome === 'failed' ? 0 : partial ? 1 : 2);
  return rank(next) - rank(last) || (rank(next) && last.setbacks - next.setbacks);
}

/**
 * Compares the first run that started while a change stood with the last of that workflow before it:
 * first by whether it succeeded, then by its errors and escalations. `ended` are not in the index yet.
 */
export function judgeChange(
  { entry, approval }: Cycle,
  select: RunSelector,
  ended: ListedRun[] = [],
) {
  // What sessions showed is judged by sessions. The next run of a workflow has no bearing on it.
  if (isMeasured(entry.proposal)) return undefined;
  const changedAt = parseTime(entry.date, 'local') ?? Infinity;
  const after = Math.min(changedAt, Number.MAX_SAFE_INTEGER);
  const candidates = (where: string, values: SqlValue[], order?: string) =>
    [...ended, ...select({ where: `${JUDGED} AND ${where}`, values, order }).slice(0, 1)]
      .filter(({ outcome }) => outcome === 'succeeded' || outcome === 'failed')
      .sort((a, b) => b.startedAt - a.startedAt);
  const finished = entry.run
    ? candidates('id = ?', [entry.run])
    : entry.workflow
      ? candidates(
          'workflow = ? AND startedAt > ?',
          [entry.workflow, after],
          'startedAt ASC, id ASC',
        )
      : candidates('startedAt > ?', [after], 'startedAt ASC, id ASC');
  const tests = ({ id, startedAt, workflow }: ListedRun) =>
    entry.run
      ? id === entry.run
      : startedAt > changedAt &&
        workflow === (entry.workflow ?? workflow) &&
        !isUndone(approval, startedAt);
  const next = finished.findLast(tests);
  if (!next) return undefined;
  const last = candidates('workflow = ? AND startedAt <= ?', [next.workflow, after]).find(
    (run) => run.startedAt <= changedAt && run.workflow === next.workflow,
  );
  const gain = compareRuns(next, last ?? next);
  const earlier = last
    ? say('learning.previous-run-result', { last: describe(last) })
    : say('learning.no-previous-run');
  return {
    outcome: gain > 0 ? 'improved' : gain < 0 ? 'worse' : 'unchanged',
    run: next.id,

    comparison: say('learning.runs-compared', {
      workflow: next.workflow,
      next: describe(next),
      earlier,
    }),
  };
}

/** Adds, to a plan that ends runs, the outcomes that those runs decide. A retried run decides them anew. */
export function withOutcomes(brain: Brain, plan: Plan): Plan {
  const { ended = [] } = plan;
  const files = ended.length > 0 ? filesIn(brain, BACT_FOLDER) : [];
  if (files.length === 0) return plan;
  const select: RunSelector = (selection) => listedRuns(brain, selection);
  const endedIds = new Set(ended.map(({ id }) => id));
  const edits = files.flatMap((file): FileEdit[] => {
    const text = cyclesIn(brain, file).reduce((edited, cycle, index) => {
      const { outcome, run, date } = cycle.entry;
      const changedAt = parseTime(date, 'local') ?? -Infinity;
      // Either of the two runs that were compared may be the one that ends again.
      const retried =
        run && (endedIds.has(run) || ended.some(({ startedAt }) => startedAt <= changedAt));
      const judged = !outcome || retried ? judgeChange(cycle, select, ended) : undefined;
      if (!judged) return edited;
      const at = (key: string) => ['entries', index, key];
      return setValue(setValue(edited, at('outcome'), judged.outcome), at('run'), judged.run);
    }, file.text);
    return text === file.text ? [] : [{ path: file.path, text, privileged: true, copied: true }];
  });
  return { ...plan, edits: [...(plan.edits ?? []), ...edits] };
}
