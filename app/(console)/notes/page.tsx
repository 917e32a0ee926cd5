import { t } from '@/lib/client/words';

export const metadata = { title: t('page.notes') };
export { NotesPanel as default } from '@/components/notes/notes-panel';
