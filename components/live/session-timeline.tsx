import clsx from 'clsx';
import {
  ChevronRight,
  FileText,
  FoldVertical,
  GitFork,
  MessageSquare,
  Pencil,
  Search,
  Terminal,
  User,
  Wrench,
} from 'lucide-react';
import { Badge } from '@/components/ui/badge';
import { Pager } from '@/components/ui/pager';
import { Section } from '@/components/ui/section';
import { locale, t } from '@/lib/client/words';
import type { LiveSessionView } from '@/lib/contract/views/live';
import { formatClock, withinFolder } from './wording';

type Moment = LiveSessionView['timeline'][number];

const kinds = {
  prompt: { icon: User, name: t('live.you') },
  message: { icon: MessageSquare, name: t('live.claude') },
  tool: { icon: Wrench, name: t('live.tool') },
  subagent: { icon: GitFork, name: t('live.subagent') },
  compaction: { icon: FoldVertical, name: t('live.compaction') },
};

const tools = new Map(
  Object.entries({
    Read: { icon: FileText },
    Edit: { icon: Pencil },
    Write: { icon: Pencil },
    Bash: { icon: Terminal },
    Grep: { icon: Search },
    Glob: { icon: Search },
  }),
);

/** From this many in a row, reads are folded into one line. */
const FOLDED_READS = 5;

/** Neighbours with the same key, together. */
function runsOf<Key>(moments: Moment[], keyOf: (moment: Moment) => Key) {
  const runs: { key: Key; moments: Moment[] }[] = [];
  for (const moment of moments) {
    const [key, run] = [keyOf(moment), runs.at(-1)];
    if (run && run.key === key) run.moments.push(moment);
    else runs.push({ key, moments: [moment] });
  }
  // New moments arrive at the top, so a run is known by its oldest.
  return runs.map((run, index) => ({ ...run, id: runs.length - index }));
}

const dayOf = ({ at }: Moment) =>
  new Date(at).toLocaleDateString(locale, { weekday: 'long', month: 'short', day: 'numeric' });

export function SessionTimeline({
  session,
  onOffset,
}: {
  session: LiveSessionView;
  onOffset(offset: number): void;
}) {
  const { timeline, page, transcript, subagents, folder } = session;
  return (
    <Section
      flush
      title={t('live.timeline')}
      count={page.total}
      actions={page.total > 1 && t('live.newest-first')}
    >
      {transcript !== 'whole' && (
        <p className="px-4 py-3 text-sm text-muted">
          {transcript === 'gone' ? t('live.transcript-deleted') : t('live.timeline-truncated')}
        </p>
      )}
      {runsOf(timeline, dayOf).map((day) => (
        <div key={day.id} className="px-2 pb-2">
          <h3 className="px-2 pt-3 pb-1 text-xs text-muted">{day.key}</h3>
          {runsOf(day.moments, ({ subagent }) => subagent).map(({ id, key, moments }) => {
            const title = subagents.find((each) => each.id === key)?.title ?? t('live.subagent');
            return key === null ? (
              <Moments key={id} moments={moments} folder={folder} />
            ) : (
              <div
                key={id}
                role="group"
                aria-label={title}
                className="my-1 ml-4 border-l pl-1 sm:ml-15"
              >
                <p className="truncate px-2 py-1 text-xs font-medium text-muted">{title}</p>
                <Moments moments={moments} folder={folder} />
              </div>
            );
          })}
        </div>
      ))}
      <Pager page={page} onOffset={onOffset} />
    </Section>
  );
}

function Moments({ moments, folder }: { moments: Moment[]; folder: string | null }) {
  return runsOf(moments, ({ tool, failed }) => tool === 'Read' && !failed).map((run) => {
    const rows = run.moments.map((moment, index) => (
      <MomentRow key={run.moments.length - index} moment={moment} folder={folder} />
    ));
    if (!run.key || rows.length < FOLDED_READS) return <div key={run.id}>{rows}</div>;
    return (
      <details key={run.id} className="group">
        <summary className="flex items-center gap-2.5 rounded-md px-2 py-1 text-xs leading-5 text-muted hover:bg-raised">
          <span className="w-9 tabular-nums">{formatClock(run.moments[0]?.at ?? 0)}</span>
          <ChevronRight aria-hidden className="size-3.5 group-open:rotate-90" />
          <span className="font-medium text-ink">{t('live.reads', { count: rows.length })}</span>
        </summary>
        {rows}
      </details>
    );
  });
}

function MomentRow({ moment, folder }: { moment: Moment; folder: string | null }) {
  const { at, kind, text, tool, failed } = moment;
  const { icon: Icon, name } = { ...kinds[kind], ...tools.get(tool ?? '') };
  return (
    <div
      className={clsx(
        'flex gap-2.5 rounded-md px-2 py-1 text-xs leading-5',
        kind === 'prompt' && 'my-1 bg-accent/8 py-1.5',
      )}
    >
      <time
        dateTime={at}
        title={new Date(at).toLocaleString(locale)}
        className="w-9 shrink-0 text-muted tabular-nums"
      >
        {formatClock(at)}
      </time>
      <Icon
        role="img"
        aria-label={name}
        className={clsx(
          'mt-0.75 size-3.5 shrink-0',
          kind === 'prompt' ? 'text-accent' : 'text-muted',
        )}
      />
      {kind === 'compaction' ? (
        <p className="flex flex-1 items-center gap-2 text-muted after:flex-1 after:border-t after:border-dashed after:border-line">
          {t('live.context-compacted')}
        </p>
      ) : tool ? (
        <p className="line-clamp-2 min-w-0 wrap-anywhere">
          <span className="mr-1 font-medium">{kind === 'subagent' ? name : tool}</span>{' '}
          <span className={clsx('text-muted', kind === 'tool' && 'font-mono')}>
            {withinFolder(text, folder)}
          </span>
        </p>
      ) : (
        <p
          className={clsx(
            'min-w-0 text-sm wrap-anywhere whitespace-pre-line',
            kind === 'prompt' && 'font-medium',
          )}
        >
          {text}
        </p>
      )}
      {failed && <Badge tone="danger">{t('live.failed')}</Badge>}
    </div>
  );
}
