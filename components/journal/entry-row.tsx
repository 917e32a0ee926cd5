import clsx from 'clsx';
import { FileText } from 'lucide-react';
import { AppLink } from '@/components/ui/app-link';
import { LookBadge } from '@/components/ui/badge';
import { dotted } from '@/components/ui/figures';
import { toneText } from '@/components/ui/tone';
import { t } from '@/lib/client/words';
import type { JournalEntry } from '@/lib/contract/views/journal';
import { kindLooks, statusLooks } from './looks';

const chip = 'inline-flex min-h-6 max-w-full items-center gap-1 rounded border px-1.5 text-xs';

function Deliverables({ deliverables }: Pick<JournalEntry, 'deliverables'>) {
  return (
    <ul aria-label={t('journal.deliverables')} className="mt-1.5 flex flex-wrap gap-1.5">
      {deliverables.map(({ text, link }, index) => (
        <li key={index} className="relative flex max-w-full">
          {link ? (
            <AppLink
              href={link}
              prefetch={false}
              className={clsx(chip, 'bg-surface hover:text-accent')}
            >
              <FileText aria-hidden className="size-3 shrink-0 text-muted" />
              {text}
            </AppLink>
          ) : (
            <span className={clsx(chip, 'text-muted')}>{text}</span>
          )}
        </li>
      ))}
    </ul>
  );
}

export function EntryRow({ entry, clock }: { entry: JournalEntry; clock: Intl.DateTimeFormat }) {
  const { kind, at, allDay, text, status, by, detail, link, deliverables } = entry;
  const { icon: Icon, label, tone } = kindLooks[kind];
  return (
    <li className="group relative flex gap-2.5 px-4 py-1.5 hover:bg-raised/60">
      <time dateTime={at} className="w-9 shrink-0 pt-1 text-xs text-muted tabular-nums">
        {!allDay && clock.format(new Date(at))}
      </time>
      <span aria-hidden className="relative shrink-0">
        <span className="absolute top-6 -bottom-3 left-1/2 border-l group-last:hidden" />
        <span className="grid size-6 place-items-center rounded-full border bg-surface">
          <Icon className={clsx('size-3.5', toneText[status === 'failed' ? 'danger' : tone])} />
        </span>
      </span>
      <div className="min-w-0 flex-1 pt-0.5 wrap-anywhere">
        <p className="flex items-start justify-between gap-2">
          <AppLink href={link} prefetch={false} className="text-sm after:absolute after:inset-0">
            {text}
          </AppLink>
          {status && <LookBadge look={statusLooks[status]} />}
        </p>
        <p className="text-xs text-muted">{dotted(label, by, detail)}</p>
        {deliverables.length > 0 && <Deliverables deliverables={deliverables} />}
      </div>
    </li>
  );
}
