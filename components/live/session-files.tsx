import { Section } from '@/components/ui/section';
import { useShowAll } from '@/components/ui/use-show-all';
import { openFile } from '@/lib/client/location';
import { t } from '@/lib/client/words';
import { formatTokens, withinFolder } from './wording';

const FILES_SHOWN = 10;
/** A file in the brain has a relative path. The entry that stands for hidden files has no extension. */
const BRAIN_FILE = /^(?!\/|[a-z]:).*\.\w+$/i;

interface Props {
  title: string;
  files: { path: string; count: number; tokens?: number; inBoot?: boolean }[];
  folder: string | null;
  note?: string;
}

export function SessionFiles({ title, files, folder, note }: Props) {
  const sorted = files.toSorted((a, b) => (b.tokens ?? b.count) - (a.tokens ?? a.count));
  const { shown, toggle } = useShowAll(sorted, FILES_SHOWN);
  return (
    <Section flush title={title} count={files.length} actions={files.length > 0 && note}>
      <ul className="px-4 py-2 text-xs leading-6 text-muted">
        {files.length === 0 && <li>{t('live.none')}</li>}
        {shown.map(({ path, count, tokens, inBoot }) => (
          <li key={path} className="flex items-center gap-2 tabular-nums">
            {BRAIN_FILE.test(path) ? (
              <button
                type="button"
                title={path}
                onClick={() => openFile(path)}
                className="truncate font-mono text-accent hover:underline"
              >
                {path}
              </button>
            ) : (
              <span title={path} className="truncate font-mono text-ink">
                {withinFolder(path, folder)}
              </span>
            )}
            {count > 1 && <span>×{count}</span>}
            <span className="ml-auto shrink-0">{inBoot && t('live.at-boot')}</span>
            {tokens !== undefined && (
              <span className="w-9 shrink-0 text-right">{formatTokens(tokens)}</span>
            )}
          </li>
        ))}
      </ul>
      {toggle && <p className="px-4 pb-2">{toggle}</p>}
    </Section>
  );
}
