import clsx from 'clsx';
import { useRef } from 'react';
import { JobStateBadge } from '@/components/jobs/job-state';
import { AppLink, TextLink } from '@/components/ui/app-link';
import { Badge } from '@/components/ui/badge';
import { Checkbox } from '@/components/ui/checkbox';
import { noteHref, runHref } from '@/lib/client/hrefs';
import { t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';
import type { TodoView } from '@/lib/contract/views/projects';
import { GiveButton } from './give-button';
import { sendTick } from './send-tick';
import { Words } from './words';

interface BoxProps {
  todo: TodoView;
  /** The to-do itself, or one of its criteria. */
  item: TodoView['criteria'][number];
}

function Box({ todo, item: { line, text, done } }: BoxProps) {
  const { path, revision, editable } = todo;
  // Closing an entry of a backlog adds a report below it.
  const keepsLines = !todo.key || line !== todo.line;
  const canWrite = useCanWrite();
  // Disabling the box while it is sent would take the keyboard's focus away.
  const sending = useRef(false);
  async function toggle() {
    if (sending.current) return;
    sending.current = true;
    await sendTick({ type: 'todo.set', path, line, done: !done, revision }, keepsLines);
    sending.current = false;
  }
  return (
    <Checkbox
      checked={done}
      disabled={!editable || !canWrite}
      onChange={toggle}
      className="min-w-0 flex-1 py-1.5 text-sm"
    >
      <span className={clsx('min-w-0 wrap-anywhere', done && 'text-muted line-through')}>
        <Words text={text} from={path} />
      </span>
    </Checkbox>
  );
}

export function TodoRow({ todo, onGive }: { todo: TodoView; onGive?(): void }) {
  const { path, key, state, nested, criteria, job } = todo;
  return (
    <li>
      <div
        className={clsx(
          'flex items-center gap-2 pr-4 hover:bg-raised/50',
          nested ? 'pl-9.5' : 'pl-4',
        )}
      >
        <Box todo={todo} item={todo} />
        {state === 'started' && !job && <Badge tone="info">{t('projects.in-progress')}</Badge>}
        {state === 'paused' && <Badge>{t('projects.paused')}</Badge>}
        {key && (
          <TextLink href={noteHref(path)} className="font-mono text-xs">
            {key}
          </TextLink>
        )}
        {job && (
          <AppLink
            href={runHref(job.run)}
            title={t('give.open-job')}
            className="flex rounded py-1 hover:*:underline"
          >
            <JobStateBadge state={job.state} />
          </AppLink>
        )}
        {onGive && <GiveButton todo={todo} onClick={onGive} />}
      </div>
      <ul className="empty:hidden">
        {criteria.map((item, index) => (
          <li key={index} className="flex pr-4 pl-9.5 hover:bg-raised/50">
            <Box todo={todo} item={item} />
          </li>
        ))}
      </ul>
    </li>
  );
}
