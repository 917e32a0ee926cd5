import { NotesPanel } from '@/components/notes/notes-panel';

export const metadata = { title: 'Notes' };

export default function NotesPage() {
  return <NotesPanel />;
}
