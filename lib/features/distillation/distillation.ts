import { z } from 'zod';
import { DISTILLED_FOLDER } from '@/lib/access/classes';
import type { Planner } from '@/lib/access/feature';
import { mayRead, notFound } from '@/lib/access/policy';
import { seesSessions, type Reader, type WriteContext } from '@/lib/access/viewer';
import { iso } from '@/lib/base/time';
import { setSource, setValue } from '@/lib/base/yaml/edit';
import { spellList } from '@/lib/base/yaml/spell';
import { flagAt, get, textAt, textsAt } from '@/lib/base/yaml/tree';
import type { Brain } from '@/lib/brain/brain';
import { editConfig } from '@/lib/brain/config';
import { derive } from '@/lib/brain/derive';
import { ledger } from '@/lib/brain/ledger';
import type { Plan } from '@/lib/brain/plan';
import { configOf, localModelOf } from '@/lib/brain/public-facts';
import { extractSchema, progressFields, type Extract } from '@/lib/contract/actions/proactive';
import { Refusal } from '@/lib/contract/errors';
import { allOf, say, type Text, type Translatable } from '@/lib/contract/message';
import { conflict, forbidden, invalid } from '@/lib/contract/refusals';
import { messageBehind, storedTextSchema } from '@/lib/contract/stored-messages';
import type { DistillationJob } from '@/lib/contract/views/distillation';
import { checkTier } from '@/lib/features/gates/tier-limits';
import { planSettings } from '@/lib/features/settings/settings';
import { noteEdit } from './distilled-note';

const job = z.string();
const lineSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('started'),
    job,
    /** The copy of the brain that does it. Absent from lines of earlier releases. */
    copy: z.string().optional(),
    at: z.number(),
    model: z.string(),
    extract: z.array(extractSchema),
  }),
  z.object({ type: z.literal('progress'), job, ...progressFields, current: z.string().optional() }),
  z.object({
    type: z.literal('saved'),
    job,
    fingerprint: z.string(),
    to: z.number(),
    note: z.string().optional(),
  }),
  z.object({
    type: z.literal('ended'),
    job,
    status: z.enum(['succeeded', 'failed', 'cancelled']),
    error: storedTextSchema.optional(),
  }),
]);
type Line = z.infer<typeof lineSchema>;

export const readsNotes = ({ brain, viewer }: Reader) =>
  mayRead(brain, viewer, `${DISTILLED_FOLDER}/note.md`);

/** A transcript's name is as personal as its notes, so whoever cannot read those gets counts alone. */
const log = ledger('distillation', lineSchema, (reader: Reader, lines) => {
  if (readsNotes(reader)) return lines;
  const numbers = new Map(lines.map((line, index) => ['note' in line && line.note, `${index}`]));
  return lines.map((line): Line => {
    if (line.type === 'progress') return { ...line, current: undefined };
    if (line.type === 'saved')
      return { ...line, fingerprint: '', note: line.note && numbers.get(line.note) };
    if (line.type !== 'ended' || !line.error) return line;
    return { ...line, error: say('distillation.error-hidden') };
  });
});

export const distillationOf = derive((brain) => replay(brain, log.linesOf(brain)));

export const seenJobs = (reader: Reader) => replay(reader.brain, log.linesFor(reader)).jobs;

function replay(brain: Brain, lines: Line[]) {
  const jobs = new Map<string, Translatable<DistillationJob> & { extract: Extract[] }>();
  const distilled = new Map<string, { to: number; note: string | undefined }>();
  const written = new Set<string>();
  const elsewhere = new Set<string>();
  for (const line of lines) {
    const known = jobs.get(line.job);
    if (line.type === 'started') {
      const { job: id, copy, model, extract } = line;
      if (copy && copy !== brain.copy.id) elsewhere.add(id);
      const zero = {
        doneBytes: 0,
        totalBytes: 0,
        transcripts: 0,
        notes: 0,
        current: null,
        error: null,
      };
      jobs.set(id, { id, status: 'running', model, extract, startedAt: iso(line.at), ...zero });
    } else if (known && line.type === 'progress') {
      const { doneBytes, totalBytes, transcripts, current = null } = line;
      Object.assign(known, { doneBytes, totalBytes, transcripts, current });
    } else if (known && line.type === 'saved') {
      distilled.set(line.fingerprint, {
        to: line.to,
        note: line.note ?? distilled.get(line.fingerprint)?.note,
      });
      if (line.note && !written.has(`${line.job} ${line.note}`)) known.notes++;
      written.add(`${line.job} ${line.note}`);
    } else if (known && line.type === 'ended')
      Object.assign(known, { status: line.status, error: line.error ?? null, current: null });
  }
  const all = [...jobs.values()].reverse();
  // Another copy's job reads the transcripts of another machine, so it is listed and left alone.
  const running = all.find(({ id, status }) => status === 'running' && !elsewhere.has(id));
  return { jobs: all, running, distilled };
}

export function distillSettings(brain: Brain) {
  const node = get(configOf(brain), 'distillation');
  const extract = extractSchema.options.filter((kind) => textsAt(node, 'extract').includes(kind));
  return {
    enabled: flagAt(node, 'enabled') ?? false,
    model: localModelOf(brain),
    extract: extract.length > 0 ? extract : extractSchema.options,
  };
}

/** The model that an earlier Cosmos kept in the brain, if it is not the one in use. */
export function formerModel(brain: Brain): string | null {
  const former = textAt(configOf(brain), 'distillation', 'model');
  return former && former !== localModelOf(brain) ? former : null;
}

export function missingFlags({ services }: Brain): string[] {
  return [
    ...(services.ollama ? [] : ['--ollama']),
    ...(services.transcripts ? [] : ['--transcripts']),
  ];
}

/** There is one local model, which is the host's to choose. */
function chooseModel({ brain, viewer }: WriteContext, ollamaModel: string): Plan['host'] {
  if (ollamaModel === localModelOf(brain)) return undefined;
  if (!seesSessions(viewer)) throw forbidden('distillation.model-host-only');
  return planSettings({ brain, viewer }, { type: 'settings.set', ollamaModel }).host;
}

export const planDistillSettings: Planner<'distill.set'> = (
  { brain, viewer },
  { enabled, model, extract },
) => {
  checkTier(brain, viewer, 'distillation');
  const edit = editConfig(brain, (original) => {
    const text =
      enabled === undefined ? original : setValue(original, ['distillation', 'enabled'], enabled);
    return extract ? setSource(text, ['distillation', 'extract'], spellList(extract)) : text;
  });
  return {
    summary:
      enabled === undefined
        ? say('distillation.settings-changed')
        : enabled
          ? say('distillation.turned-distillation-on')
          : say('distillation.turned-distillation-off'),
    edits: enabled === undefined && !extract ? undefined : [edit],
    host: model ? chooseModel({ brain, viewer }, model) : undefined,
  };
};

export function planDistillStart({ brain, viewer }: WriteContext): Plan {
  checkTier(brain, viewer, 'distillation');
  const { enabled, model, extract } = distillSettings(brain);
  const { jobs, running } = distillationOf(brain);
  const missing = missingFlags(brain);
  if (!enabled) throw invalid('distillation.start-refused-off');
  if (missing.length > 0)
    throw new Refusal(
      'unavailable',
      say('distillation.services-missing', { missing: allOf(missing) }),
    );
  if (running) throw conflict('distillation.start-refused-running');
  const copy = brain.copy.id;
  const job = `job-${jobs.length + 1}-${copy}`;
  return {
    summary: say('distillation.started-a-distillation'),
    appends: log.append(brain, { type: 'started', job, copy, at: brain.now(), model, extract }),
    result: { job },
  };
}

function checkRunning(brain: Brain, id: string): void {
  const found = distillationOf(brain).jobs.find((each) => each.id === id);
  if (!found) throw notFound('job');
  if (found.status !== 'running')
    throw conflict('distillation.job-already-ended', { status: found.status });
}

/** Adds a line to a job that is running. */
function planLine(brain: Brain, summary: Text, line: Line): Plan {
  checkRunning(brain, line.job);
  return { summary, appends: log.append(brain, line) };
}

export const planDistillCancel: Planner<'distill.cancel'> = ({ brain, viewer }, { job }) => {
  checkTier(brain, viewer, 'distillation');
  const summary = say('distillation.cancelled-the-distillation');
  return planLine(brain, summary, { type: 'ended', job, status: 'cancelled' });
};

export const planDistillProgress: Planner<'distill.progress'> = ({ brain }, action) =>
  planLine(brain, say('distillation.noted-progress'), { ...action, type: 'progress' });

export const planDistillFinish: Planner<'distill.finish'> = ({ brain }, { job, error, messages }) =>
  planLine(brain, say('distillation.ended-the-distillation'), {
    type: 'ended',
    job,
    status: error ? 'failed' : 'succeeded',
    error: error && messageBehind(error, messages),
  });

/** The note and the mark of how far the transcript is done are one write, so nothing is done twice. */
export const planDistillSave: Planner<'distill.save'> = ({ brain }, action) => {
  const { job: id, fingerprint, from, to } = action;
  checkRunning(brain, id);
  if (from < (distillationOf(brain).distilled.get(fingerprint)?.to ?? 0) || to <= from)
    throw conflict('distillation.part-already-saved');
  const edit = noteEdit(brain, action, distillationOf(brain).distilled.get(fingerprint)?.note);
  return {
    summary: say('distillation.distilled-a-transcript'),
    edits: edit && [edit],
    appends: log.append(brain, { type: 'saved', job: id, fingerprint, to, note: edit?.path }),
  };
};
