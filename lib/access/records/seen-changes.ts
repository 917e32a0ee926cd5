import { z } from 'zod';
import type { WorkTerms } from '@/lib/base/diff-warnings';
import type { Brain } from '@/lib/brain/brain';
import type { RunEvent } from '@/lib/brain/runs/events';
import { branchPlaceOf, workedInRepository } from '@/lib/brain/runs/place';
import { checkCommandOf } from '@/lib/brain/runs/proof';
import type { Run } from '@/lib/brain/runs/run';
import { runById, RUNS_FOLDER } from '@/lib/brain/runs/runs';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { changesSchema, type Changes, type ChangesView } from '@/lib/contract/work';
import { notFound } from '../policy';
import { hiddenTextOf } from '../seen-outputs';
import { withoutQuotations } from '../seen-sessions';
import { wholeNumber, type ViewRequest } from '../view';
import { seesSessions } from '../viewer';
import { wholeOf } from '../whole';
import { isHiddenAt } from './hidden-steps';

const NO_CHANGES: ChangesView = { changes: null, warnings: [] };

const diffFileSchema = z.object({ version: z.literal(1), changes: changesSchema });

/** An earlier release stored a diff in the brain, from where Health may have moved it. */
function releasedChanges(brain: Brain, run: Run, event: RunEvent | undefined): Changes | undefined {
  if (!event?.hasChanges) return undefined;
  const path = `${RUNS_FOLDER}/${run.id}/${event.seq}.changes.json`;
  try {
    const text = brain.file(path)?.text ?? brain.runWork.movedDiff(path) ?? '';
    return diffFileSchema.parse(JSON.parse(text)).changes;
  } catch {
    throw new Refusal('unavailable', say('workflows.diff-missing'));
  }
}

function changesAtResult(brain: Brain, run: Run, step: number): Changes | undefined {
  const events = run.events.filter((event) => event.step === step);
  const at = events.findLastIndex(({ type }) => type === 'return');
  const lease = events.slice(0, at + 1).findLast((event) => event.lease)?.lease;
  return (
    releasedChanges(brain, run, events[at]) ??
    (lease && brain.runWork.storedChanges(run.id, lease.token))
  );
}

/** The tip's. Once the branch is gone, the last diff that was stored. */
function latestChanges(brain: Brain, run: Run): Changes | undefined {
  const place = branchPlaceOf(brain, run);
  const lastReleased = run.events.findLast(({ hasChanges }) => hasChanges);
  return (
    (place && brain.runWork.changesAtTip(place)) ??
    brain.runWork.storedChanges(run.id) ??
    releasedChanges(brain, run, lastReleased)
  );
}

function withLines(brain: Brain, repository: string | undefined, changes: Changes, path: string) {
  return changes.files
    .filter((file) => file.path === path)
    .map((file) => {
      if (file.omitted !== 'later' || !repository) return file;
      const patch = brain.runWork.patchOf(repository, changes, file);
      return patch === undefined ? file : { ...file, patch, omitted: undefined };
    });
}

/** The diff holds the work of all the steps, so one with no scope leaves it none. */
function termsOf(brain: Brain, run: Run): WorkTerms {
  const scopes = run.steps
    .filter((state) => workedInRepository(run, state))
    .map(({ step }) => step.scope);
  const scope = scopes.some((each) => each.length === 0) ? [] : scopes.flat();
  return { check: checkCommandOf(brain, run), scope };
}

export function changesView(request: ViewRequest): ChangesView {
  const { id, query, viewer } = request;
  if (!seesSessions(viewer)) return NO_CHANGES;
  const brain = wholeOf(request.brain);
  const run = runById(brain, id);
  if (!run) throw notFound('run');
  const step = query.has('step') ? wholeNumber(query, 'step', 0) : undefined;
  const last = step ?? run.steps.findLast((state) => workedInRepository(run, state))?.index;
  if (last !== undefined && isHiddenAt(request, run, last)) return NO_CHANGES;
  const changes =
    step === undefined ? latestChanges(brain, run) : changesAtResult(brain, run, step);
  if (!changes) return NO_CHANGES;
  const hidden = [hiddenTextOf({ brain, viewer })];
  // The first character of a line is its sign, which must stay.
  const shown = (patch: string) =>
    patch.replace(/(?<=^[ +-]).+/gm, (line) => withoutQuotations(line, hidden));
  const { repository } = branchPlaceOf(brain, run) ?? {};
  const path = query.get('path');
  const listed = path === null ? changes.files : withLines(brain, repository, changes, path);
  const files = listed.map((file) => ({ ...file, patch: shown(file.patch) }));
  const warnings =
    repository && path === null
      ? brain.runWork.warningsOf(repository, changes, termsOf(brain, run))
      : [];
  return { changes: { ...changes, files }, warnings };
}
