import { Command } from 'cmdk';
import { Search } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { Marked } from '@/components/notes/marked';
import { SearchScope } from '@/components/notes/search-scope';
import { closeDialogs, Dialog } from '@/components/ui/dialog';
import { StandingBadge } from '@/components/ui/standing-badge';
import { useConnection } from '@/lib/client/stores';
import { useNavigate } from '@/lib/client/use-navigate';
import { declineIfOffline } from '@/lib/client/when-reachable';
import { t } from '@/lib/client/words';
import { handOver } from './handed-over';
import { usePaletteEntries, type Entry } from './use-palette-entries';

const QUERY_LENGTH = 2000;

interface Props {
  query: string;
  onQuery(query: string): void;
  onClose(): void;
}

export default function Palette({ query, onQuery, onClose }: Props) {
  const navigate = useNavigate();
  const text = query.trim();
  const [asking, setAsking] = useState<'workflow'>();
  const { entries, found: data, searching, error } = usePaletteEntries(text, asking);
  const offline = useConnection((state) => state.status === 'stale');

  // The best match is selected, until the user picks another among the same results.
  const [picked, pick] = useState({ key: '', among: data });
  const selected =
    (picked.among === data && entries.find(({ key }) => key === picked.key)) || entries[0];

  function choose(entry: Entry) {
    if ('asks' in entry) {
      setAsking(entry.asks);
      return onQuery('');
    }
    onClose();
    if ('run' in entry) return entry.run();
    if ('task' in entry) return handOver({ task: entry.task });
    if ('question' in entry) return handOver({ question: entry.question });
    if (declineIfOffline()) return;
    closeDialogs();
    navigate(entry.href);
  }

  // Enter, pressed before the answer arrives, means the best match of that answer.
  const enteredFor = useRef<string>(undefined);
  useEffect(() => {
    if (offline) enteredFor.current = undefined;
    if (enteredFor.current === undefined || searching) return;
    if (enteredFor.current === text && selected) choose(selected);
    enteredFor.current = undefined;
  });

  return (
    <Dialog bare title={t('shell.search')} onClose={onClose}>
      <Command
        loop
        label={t('shell.search-the-brain')}
        shouldFilter={false}
        vimBindings={false}
        value={selected?.key ?? ''}
        onValueChange={(key) => pick({ key, among: data })}
        onKeyDown={(event) => {
          if (event.key === 'Backspace' && query === '') setAsking(undefined);
          const asTask = entries.find((entry) => 'task' in entry);
          if (event.key === 'Enter' && (event.ctrlKey || event.metaKey) && asTask) {
            event.preventDefault();
            return choose(asTask);
          }
          if (event.key !== 'Enter' || !searching || offline) return;
          event.preventDefault();
          enteredFor.current = text;
        }}
        className="flex min-h-0 flex-col"
      >
        <div className="flex items-center gap-3 border-b px-4">
          <Search aria-hidden className="size-4 text-muted" />
          <Command.Input
            autoFocus
            value={query}
            onValueChange={onQuery}
            maxLength={QUERY_LENGTH}
            placeholder={asking ? t('shell.choose-workflow') : t('shell.palette-placeholder')}
            className="h-12 min-w-0 flex-1 outline-none placeholder:text-muted"
          />
        </div>
        <Command.List
          label={t('shell.results')}
          className="max-h-104 scroll-py-1.5 overflow-y-auto px-1.5"
        >
          {entries.map((entry) => (
            <Command.Item
              key={entry.key}
              value={entry.key}
              onSelect={() => choose(entry)}
              className="flex cursor-pointer items-center gap-3 rounded-md px-2.5 py-2 first:mt-1.5 last:mb-1.5 aria-selected:bg-raised"
            >
              <entry.icon aria-hidden className="size-4 shrink-0 text-muted" />
              <span className="min-w-0 flex-1">
                <span className="block truncate text-sm font-medium">
                  {entry.title}
                  {entry.heading && (
                    <span className="font-normal text-muted"> › {entry.heading}</span>
                  )}
                </span>
                <span className="line-clamp-2 text-xs wrap-anywhere text-muted">
                  <Marked text={entry.detail ?? ''} marks={entry.marks} />
                </span>
              </span>
              <StandingBadge standing={entry.status} />
              <span className="text-xs text-muted">{entry.kind}</span>
            </Command.Item>
          ))}
        </Command.List>
        <p role="status" className="px-4 py-8 text-center wrap-anywhere text-muted empty:p-0">
          {error?.message}
          {searching && offline && t('shell.search-offline')}
          {entries.length === 0 &&
            !error &&
            !offline &&
            (searching ? t('shell.searching') : t('shell.nothing-matches', { text }))}
        </p>
        {text && data && <SearchScope search={data} className="border-t px-4 py-2" />}
      </Command>
    </Dialog>
  );
}
