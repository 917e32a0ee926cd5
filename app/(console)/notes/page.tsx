import { NotesPanel } from '@/components/notes/notes-panel';
import { t } from '@/lib/client/words';

export const metadata = { title: t('page.notes') };

export default function NotesPage() {
  return <NotesPanel />;
}
