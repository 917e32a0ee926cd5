import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Section } from '@/components/ui/section';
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
  const [whole, setWhole] = useState(false);
  const sorted = files.toSorted((a, b) => (b.tokens ?? b.count) - (a.tokens ?? a.count));
  return (
    <Section flush title={title} count={files.length} actions={files.length > 0 && note}>
      <ul className="px-4 py-2 text-xs leading-6 text-muted">
        {files.length === 0 && <li>{t('live.none')}</li>}
        {sorted.slice(0, whole ? undefined : FILES_SHOWN).map(({ path, count, tokens, inBoot }) => (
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
      {files.length > FILES_SHOWN && (
        <Button variant="ghost" size="sm" className="mb-2 ml-2" onClick={() => setWhole(!whole)}>
          {whole ? t('live.show-fewer') : t('live.show-all', { count: files.length })}
        </Button>
      )}
    </Section>
  );
}
