import clsx from 'clsx';
import { AppLink } from '@/components/ui/app-link';
import { toneText } from '@/components/ui/tone';
import { groupBy } from '@/lib/base/lists';
import { projectHref } from '@/lib/client/hrefs';
import { useQueryParam } from '@/lib/client/use-query-param';
import { locale, t } from '@/lib/client/words';
import type { Journal } from '@/lib/contract/views/journal';
import { dayName } from './days';
import { EntryRow } from './entry-row';
import { kindCounts, kindLooks } from './looks';
import { ShortRows } from './short-rows';

/** One day: its counts, which filter it, then each project, the last worked on first. */
export default function JournalDay({ journal }: { journal: Journal }) {
  const { day, today, timeZone, entries, projects } = journal;
  const [asked, setKind] = useQueryParam('kind');
  const byKind = groupBy(entries, ({ kind }): string => kind);
  const chosen = asked && byKind.has(asked) ? asked : null;
  const groups = [...groupBy(byKind.get(chosen ?? '') ?? entries, ({ project }) => project ?? '')];
  groups.sort(([a], [b]) => Number(!a) - Number(!b));
  const clock = new Intl.DateTimeFormat(locale, { timeStyle: 'short', hourCycle: 'h23', timeZone });
  return (
    <>
      <div className="flex flex-wrap items-center gap-1.5 px-4 py-3">
        <h3 className="mr-1.5 text-sm font-semibold">{dayName(day, today)}</h3>
        {Object.entries(kindLooks).map(([kind, { icon: Icon, tone }]) => {
          const count = byKind.get(kind)?.length;
          return (
            count && (
              <button
                key={kind}
                type="button"
                aria-pressed={kind === chosen}
                onClick={() => setKind(kind === chosen ? null : kind)}
                className="inline-flex h-6 items-center gap-1 rounded-full border px-2 text-xs text-muted hover:text-ink aria-pressed:border-accent aria-pressed:bg-accent/10 aria-pressed:text-ink"
              >
                <Icon aria-hidden className={clsx('size-3', toneText[tone])} />
                {kindCounts[kind]?.(count)}
              </button>
            )
          );
        })}
      </div>
      {groups.map(([project, own]) => (
        <div key={`${day} ${project}`} role="group" aria-label={project || t('journal.no-project')}>
          <h4 className="flex items-baseline gap-2 border-y bg-canvas px-4 py-1.5 text-xs font-semibold wrap-anywhere">
            {projects.includes(project) ? (
              <AppLink href={projectHref(project)} prefetch={false} className="hover:underline">
                {project}
              </AppLink>
            ) : (
              project || t('journal.no-project')
            )}
            <span className="font-normal text-muted tabular-nums">{own.length}</span>
          </h4>
          <ShortRows most={8} className="py-1.5">
            {own.map((entry) => (
              <EntryRow key={entry.id} entry={entry} clock={clock} />
            ))}
          </ShortRows>
        </div>
      ))}
    </>
  );
}
