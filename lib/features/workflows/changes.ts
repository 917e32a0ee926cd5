import { z } from 'zod';
import { classOfName } from '@/lib/access/classes';
import { notFound } from '@/lib/access/policy';
import { hiddenTextOf } from '@/lib/access/seen-outputs';
import { seesSessions, withoutQuotations } from '@/lib/access/seen-sessions';
import { wholeNumber, type ViewRequest } from '@/lib/access/view';
import type { WriteContext } from '@/lib/access/viewer';
import { unfiltered } from '@/lib/brain/unfiltered';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { parseInput } from '@/lib/contract/parse';
import { changesSchema, type Changes, type ChangesView } from '@/lib/contract/work';
import type { ActionOf } from '@/lib/contract/write';
import type { Draft } from './draft';
import type { Run } from './run';
import { RUNS_FOLDER, runsOf } from './runs';
import { isHiddenAt } from './visibility';

const storedSchema = z.object({ version: z.literal(1), changes: changesSchema });

const changesPath = (run: Run, seq: number) => `${RUNS_FOLDER}/${run.id}/${seq}.changes.json`;

/**
 * Takes the diff out of a RETURN, so that it reaches no packet and no memory. Only the runner has
 * read it from git: from anyone else it stays in the payload, which is then refused.
 */
export function splitChanges(
  { viewer }: WriteContext,
  run: Run,
  { signal, payload }: ActionOf<'task.signal'>,
): { payload: typeof payload; changes?: Changes } {
  const { changes, ...rest } = payload;
  if (signal !== 'RETURN' || !changes || !run.branch || viewer.principal.kind !== 'runner')
    return { payload };
  return { payload: rest, changes: parseInput(changesSchema, changes) };
}

export function keepChanges(draft: Draft, seq: number, changes: Changes): void {
  const files = changes.files.map((file) =>
    classOfName(file.path) === 'secret' ? { ...file, patch: '', omitted: 'secret' } : file,
  );
  const stored = { version: 1, changes: { ...changes, files } };
  draft.attach(changesPath(draft.run, seq), JSON.stringify(stored));
}

function readChanges(text = ''): Changes {
  try {
    return storedSchema.parse(JSON.parse(text)).changes;
  } catch {
    throw new Refusal('unavailable', say('workflows.file-held-diff-gone'));
  }
}

export function changesView(request: ViewRequest): ChangesView {
  const { id, query, viewer } = request;
  if (!seesSessions(viewer)) return { changes: null };
  const brain = unfiltered(request.brain);
  const run = runsOf(brain).byId.get(id);
  if (!run) throw notFound('run');
  const step = query.has('step') ? wholeNumber(query, 'step', 0) : undefined;
  const event = run.events.findLast((each) =>
    step === undefined ? each.hasChanges : each.type === 'return' && each.step === step,
  );
  if (!event?.hasChanges || isHiddenAt(request, run, event.step)) return { changes: null };
  const changes = readChanges(brain.file(changesPath(run, event.seq))?.text);
  const hidden = [hiddenTextOf({ brain, viewer })];
  // The first character of a line is its sign, which must stay.
  const shown = (patch: string) =>
    patch.replace(/(?<=^[ +-]).+/gm, (line) => withoutQuotations(line, hidden));
  const files = changes.files.map((file) => ({ ...file, patch: shown(file.patch) }));
  return { changes: { ...changes, files } };
}
