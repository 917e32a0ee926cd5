import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { formatCount } from '@/components/ui/figures';
import { t } from '@/lib/client/words';
import type { FileView } from '@/lib/contract/views/files';
import { NoteLink, type NoteParam } from './note-link';

const STEP = 50;

export function Backlinks({ notes, param }: { notes: FileView['backlinks']; param: NoteParam }) {
  const [shown, setShown] = useState(STEP);
  return (
    <section aria-label={t('notes.backlinks')}>
      <h3 className="mb-1 flex justify-between px-2 text-xs font-medium">
        {t('notes.backlinks')}
        <span className="font-normal text-muted tabular-nums">{formatCount(notes.length)}</span>
      </h3>
      {notes.length === 0 && <p className="px-2 text-xs text-muted">{t('notes.no-backlinks')}</p>}
      <ul>
        {notes.slice(0, shown).map(({ path, excerpt }) => (
          <li key={path}>
            <NoteLink
              path={path}
              param={param}
              className="block rounded px-2 py-1.5 text-xs wrap-anywhere -outline-offset-2 hover:bg-raised"
            >
              <span className="text-accent">{path}</span>
              {excerpt && <span className="mt-0.5 line-clamp-2 text-muted">{excerpt}</span>}
            </NoteLink>
          </li>
        ))}
      </ul>
      {notes.length > shown && (
        <Button size="sm" variant="ghost" onClick={() => setShown(shown * 4)}>
          {t('notes.show-more')}
        </Button>
      )}
    </section>
  );
}
