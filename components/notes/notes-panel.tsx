'use client';

import clsx from 'clsx';
import { NotebookText, Plus } from 'lucide-react';
import { useState } from 'react';
import { EmptyState } from '@/components/ui/empty-state';
import { SearchInput } from '@/components/ui/input';
import { lazyDialog, lazyPart } from '@/components/ui/lazy';
import { WriteButton } from '@/components/write/write-button';
import { openNewForm } from '@/lib/client/location';
import { useQueryParam } from '@/lib/client/use-query-param';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { NoteResults } from './note-results';
import { NoteTree } from './note-tree';

const NotePage = lazyPart(() => import('./note-page'));
const NewNoteDialog = lazyDialog(() => import('./new-note-dialog'));

export function NotesPanel() {
  const path = useQueryParam('path')[0] ?? undefined;
  const [creating, setCreating] = useQueryParam('new');
  const [linkedQuery, setLinkedQuery] = useQueryParam('q');
  // The URL follows the field and not the reverse, so that the caret stays where it is.
  const [typed, setTyped] = useState<string>();
  const query = typed ?? linkedQuery ?? '';
  const canCreate = !!useView('notes', { limit: 0 }).data?.createIn;

  function search(text: string) {
    setTyped(text);
    setLinkedQuery(text);
  }

  return (
    <div className="flex h-full">
      <div
        className={clsx(
          'w-full shrink-0 flex-col md:flex md:border-r',
          query.trim() ? 'md:w-88' : 'md:w-64',
          path ? 'hidden' : 'flex',
        )}
      >
        <div className="flex h-12 shrink-0 items-center justify-between px-3">
          <h1 className="text-lg font-semibold tracking-tight">{t('notes.notes')}</h1>
          {canCreate && (
            <WriteButton size="sm" icon={Plus} onClick={openNewForm}>
              {t('notes.new-note')}
            </WriteButton>
          )}
        </div>
        <SearchInput
          label={t('notes.search-the-notes')}
          className="mx-3"
          value={query}
          onChange={search}
        />
        <nav aria-label={t('notes.files')} className="min-h-0 flex-1 overflow-y-auto p-2">
          {query.trim() && <NoteResults query={query.trim()} current={path} />}
          <div hidden={!!query.trim()}>
            <NoteTree path="" current={path} />
          </div>
        </nav>
      </div>
      <div className={clsx('min-w-0 flex-1', !path && 'hidden md:block')}>
        {path ? (
          <NotePage key={path} path={path} />
        ) : (
          <EmptyState icon={NotebookText} title={t('notes.choose-a-note')} className="h-full">
            {t('notes.browse-hint')}
          </EmptyState>
        )}
      </div>
      {creating && (
        <NewNoteDialog
          near={path?.replace(/\/?[^/]*$/, '') ?? ''}
          onClose={() => setCreating(null)}
        />
      )}
    </div>
  );
}
