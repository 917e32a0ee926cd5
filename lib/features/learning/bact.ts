import type { Viewer, WriteContext } from '@/lib/access/viewer';
import { plural } from '@/lib/base/text/lines';
import { iso, parseTime } from '@/lib/base/text/time';
import { addItem, setValue } from '@/lib/base/yaml/edit';
import { parseYaml } from '@/lib/base/yaml/parse';
import { spell } from '@/lib/base/yaml/spell';
import { get, itemsOf, textAt } from '@/lib/base/yaml/tree';
import type { Brain } from '@/lib/brain/brain';
import { perFile } from '@/lib/brain/derive';
import { filesIn, syntaxDiagnostics, yamlFile } from '@/lib/brain/documents';
import { stem } from '@/lib/brain/paths';
import type { FileEdit, ListedRun, Plan } from '@/lib/brain/plan';
import { unfiltered } from '@/lib/brain/unfiltered';
import { listedRunsOf } from '@/lib/features/workflows/listed-runs';
import { isWorkflowPath } from '@/lib/features/workflows/workflows';
import type { Proposal } from './proposal';

const FOLDER = 'progression/bact';

function bactName({ id }: Viewer): string {
  return `${FOLDER}/${id.replace(':', '-')}`;
}

export const parseBact = perFile((file) => {
  const document = parseYaml(file.text);
  const entries = itemsOf(get(document.root, 'entries')).map(({ node }) => ({
    date: textAt(node, 'date') ?? '',
    type: textAt(node, 'type') ?? 'change',
    pattern: textAt(node, 'pattern') ?? '',
    approved_by: textAt(node, 'approved_by') ?? '',
    applied_to: textAt(node, 'applied_to') ?? '',
    outcome: textAt(node, 'outcome'),
    proposal: textAt(node, 'proposal'),
    workflow: textAt(node, 'workflow'),
  }));
  return { entries, diagnostics: syntaxDiagnostics(file, document) };
});

export type BactEntry = ReturnType<typeof parseBact>['entries'][number];

/** The viewer's own file. No function here takes another user's name. */
export function bactFile(brain: Brain, viewer: Viewer) {
  return viewer.human ? yamlFile(unfiltered(brain), bactName(viewer)) : undefined;
}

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
  const text = addItem(file?.text ?? 'version: 1\nentries:\n', ['entries'], entry);
  return { path: file?.path ?? `${bactName(viewer)}.yml`, text, privileged: true, copied: true };
}

function describe(run: ListedRun): string {
  const { outcome, setbacks } = run;
  return `${outcome}${setbacks > 0 && outcome === 'succeeded' ? ` with ${plural(setbacks, 'setback')}` : ''}`;
}

/**
 * Compares the first run that started after a change with the last of that workflow before it:
 * first by whether it succeeded, then by its errors and escalations. `runs` is newest first.
 */
export function judgeChange({ date, workflow }: BactEntry, runs: ListedRun[]) {
  const changedAt = parseTime(date, 'local') ?? Infinity;
  const finished = runs.filter(({ outcome }) => outcome === 'succeeded' || outcome === 'failed');
  const next = finished.findLast(
    (run) => run.startedAt > changedAt && (!workflow || run.workflow === workflow),
  );
  if (!next) return undefined;
  const last = finished.find((run) => run.startedAt <= changedAt && run.workflow === next.workflow);
  const score = (run: ListedRun) => (run.outcome === 'failed' ? -Infinity : -run.setbacks);
  const [before, after] = [last ? score(last) : score(next), score(next)];
  const earlier = last ? `the one before it ${describe(last)}` : 'there was none before it';
  return {
    outcome: after > before ? 'improved' : after < before ? 'worse' : 'unchanged',
    run: next.id,
    comparison: `The next run of ${next.workflow} ${describe(next)}; ${earlier}.`,
  };
}

/** Adds, to a plan that ends runs, the outcomes that those runs settle. */
export function withOutcomes(brain: Brain, plan: Plan): Plan {
  if (!plan.ended?.length) return plan;
  const runs = [...plan.ended, ...listedRunsOf(brain)].sort((a, b) => b.startedAt - a.startedAt);
  const edits = filesIn(brain, FOLDER).flatMap((file): FileEdit[] => {
    const text = parseBact(file).entries.reduce((edited, entry, index) => {
      const outcome = entry.outcome ? undefined : judgeChange(entry, runs)?.outcome;
      return outcome ? setValue(edited, ['entries', index, 'outcome'], outcome) : edited;
    }, file.text);
    return text === file.text ? [] : [{ path: file.path, text, privileged: true, copied: true }];
  });
  return { ...plan, edits: [...(plan.edits ?? []), ...edits] };
}
