import { Undo2 } from 'lucide-react';
import { useState } from 'react';
import { runHref } from '@/components/workflows/links';
import { AppLink } from '@/components/ui/app-link';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { sendWrite } from '@/components/write/send-write';
import { t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';
import type { Bact } from '@/lib/contract/views/learning';
import { BootChange } from './boot-change';
import { measuredLooks, outcomeLooks } from './outcomes';

const linkClass = 'font-medium text-accent hover:underline';

const UNTESTED = t('learning.verdict-undone-early');

const UNRELATED = t('learning.verdict-unrelated-run');

export function CycleRow({ entry }: { entry: Bact['entries'][number] }) {
  const { outcome, proposal, run, change, undone, workflow, boot } = entry;
  const bySessions = boot !== null && (outcome === null || outcome === 'measured');
  const look = bySessions
    ? measuredLooks[outcome ? 'measured' : 'awaited']
    : outcomeLooks.find((each) => each.outcome === (outcome ?? 'awaited'));
  const didNotHelp = outcome === 'unchanged' || outcome === 'worse';
  const awaited = workflow
    ? t('learning.verdict-awaits-run', { workflow })
    : t('learning.verdict-awaits-any-run');
  const verdict = entry.comparison ?? (outcome ? null : undone ? UNTESTED : awaited);
  return (
    <li className="flex items-start gap-x-4 gap-y-2 px-4 py-3 max-sm:flex-col">
      <div className="grid min-w-0 flex-1 gap-1 text-sm wrap-anywhere">
        <p className="font-medium">{entry.pattern}</p>
        {boot && <BootChange boot={boot} undone={undone} />}
        {verdict && !bySessions && <p className="text-muted">{verdict}</p>}
        {outcome && !bySessions && !workflow && !undone && (
          <p className="text-muted">{UNRELATED}</p>
        )}
        <p className="flex flex-wrap gap-x-3 gap-y-1 text-xs text-muted">
          <span className="font-mono">{entry.applied_to}</span>
          <span>{entry.day}</span>
          {proposal && (
            <AppLink
              className={linkClass}
              href={`/proposals?proposal=${encodeURIComponent(proposal)}`}
            >
              {t('learning.proposal')}
            </AppLink>
          )}
          {change && (
            <AppLink className={linkClass} href={`/history?change=${encodeURIComponent(change)}`}>
              {t('learning.diff')}
            </AppLink>
          )}
          {run && (
            <AppLink className={linkClass} href={runHref(run)}>
              {t('learning.next-run')}
            </AppLink>
          )}
        </p>
      </div>
      <div className="flex flex-wrap items-center gap-2">
        {(outcome || !undone) && (
          <Badge tone={look?.tone} icon={look?.icon}>
            {look?.label ?? outcome}
          </Badge>
        )}
        {undone && <Badge icon={Undo2}>{t('learning.undone')}</Badge>}
        {(didNotHelp || outcome === 'measured') && change && !undone && (
          <UndoButton change={change} />
        )}
      </div>
    </li>
  );
}

function UndoButton({ change }: { change: string }) {
  const canWrite = useCanWrite();
  const [sending, setSending] = useState(false);
  async function undo() {
    setSending(true);
    await sendWrite({ action: { type: 'history.undo', change } });
    setSending(false);
  }
  return (
    <Button size="sm" icon={Undo2} disabled={!canWrite || sending} onClick={undo}>
      {t('learning.undo')}
    </Button>
  );
}
