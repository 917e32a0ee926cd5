import { perFile } from '@/lib/brain/derive';
import { filesIn, sectionsOf } from '@/lib/brain/documents';
import { MARKDOWN_FILE, stem } from '@/lib/brain/paths';
import { layer0Of } from '@/lib/constitution/layer0';
import type {
  Briefings,
  Distillation,
  ModelAgenda,
  Notifications,
} from '@/lib/contract/views/proactive';
import { DISTILLED_FOLDER } from '@/lib/policy/classes';
import { mayEdit, mayRead, notFound } from '@/lib/policy/policy';
import { awaitsSummary, briefingsFor, briefingsOf } from '@/lib/proactive/briefing-log';
import { briefingText } from '@/lib/proactive/briefing-text';
import { briefingScheduleOf } from '@/lib/proactive/briefings';
import { distillationOf, distillSettings, missingFlags } from '@/lib/proactive/distillation';
import { checkChannel, lockOn } from '@/lib/proactive/locks';
import { notificationsFor } from '@/lib/proactive/notifications';
import { termsOf } from '@/lib/search/rank';
import { foldedBody } from '@/lib/search/search';
import { iso, isoOrNull } from '@/lib/text/time';
import { CONFIG_FILE } from '@/lib/workflows/switches';
import { onPage, pageOf, type ViewRequest } from './view';

const NOTIFICATIONS_SHOWN = 100;
const JOBS_SHOWN = 10;

export function notificationsView(request: ViewRequest): Notifications {
  checkChannel(request.brain, request.viewer);
  const grouped = request.query.get('grouped') !== '0';
  const notifications = notificationsFor(request, grouped).slice(
    0,
    grouped ? NOTIFICATIONS_SHOWN : undefined,
  );
  return { notifications, unread: notifications.filter(({ read }) => !read).length };
}

export function briefingsView({ brain, viewer, query }: ViewRequest): Briefings {
  const locked = lockOn(brain, viewer, 'Briefings') ?? null;
  const own = locked ? [] : briefingsFor(brain, viewer);
  const page = pageOf(query, own.length, 10);
  const { on, time, timeZone, dueAt } = briefingScheduleOf(brain);
  return {
    locked,
    briefings: onPage(own, page).map((briefing) => ({
      id: briefing.id,
      at: iso(briefing.at),
      since: iso(briefing.since),
      sections: briefing.sections,
      summary: briefing.summary ?? null,
      summaryError: briefing.error ?? null,
      summarizing: awaitsSummary(brain, briefing),
    })),
    page,
    schedule: {
      on,
      time,
      timeZone: timeZone ?? null,
      nextAt: isoOrNull(dueAt),
      canSet: !locked && mayEdit(brain, viewer, `${CONFIG_FILE}.yml`),
    },
    ollama: brain.services.ollama,
    telegram: {
      configured: brain.services.telegram,
      locked: lockOn(brain, viewer, 'Telegram') ?? null,
    },
  };
}

const describeNote = perFile((file) => ({
  path: file.path,
  title: sectionsOf(file)[0]?.title ?? stem(file.path),
  at: iso(file.modifiedAt),
  items: file.text.match(/^- /gm)?.length ?? 0,
}));

export function distillationView({ brain, viewer, query }: ViewRequest): Distillation {
  const locked = lockOn(brain, viewer, 'Distillation') ?? null;
  const notesHidden = !mayRead(brain, viewer, `${DISTILLED_FOLDER}/note.md`);
  const terms = termsOf(query.get('q') ?? '');
  const notes = (locked ? [] : filesIn(brain, DISTILLED_FOLDER, MARKDOWN_FILE))
    .filter(
      (file) =>
        mayRead(brain, viewer, file.path) && terms.every((term) => foldedBody(file).includes(term)),
    )
    .sort((a, b) => b.modifiedAt - a.modifiedAt);
  const page = pageOf(query, notes.length, 25);
  return {
    locked,
    ...distillSettings(brain),
    canSet: !locked && mayEdit(brain, viewer, `${CONFIG_FILE}.yml`),
    missing: missingFlags(brain),
    // A transcript's name is as personal as its notes.
    jobs: (locked ? [] : distillationOf(brain).jobs.slice(0, JOBS_SHOWN)).map((job) =>
      notesHidden
        ? { ...job, current: null, error: job.error && 'It failed. The owner can see why.' }
        : job,
    ),
    notes: onPage(notes, page).map((file) => describeNote(file)),
    notesHidden,
    page,
  };
}

export function modelAgendaView({ brain, viewer }: ViewRequest): ModelAgenda {
  if (viewer.principal.kind !== 'runner') throw notFound('view');
  if (layer0Of(brain).halt) return { briefings: [], job: null };
  const { running, distilled } = distillationOf(brain);
  const progress = Object.fromEntries(
    [...distilled].map(([fingerprint, { to }]) => [fingerprint, to]),
  );
  return {
    briefings: briefingsOf(brain)
      .filter((briefing) => awaitsSummary(brain, briefing))
      .map(({ id, sections }) => ({ id, text: briefingText(sections) })),
    job: running
      ? { id: running.id, model: running.model, extract: running.extract, distilled: progress }
      : null,
  };
}
