import type { Feature } from '@/lib/access/feature';
import { planAppendNote } from './actions';
import { fileView } from './view';

export const notesFeature = {
  views: {
    'files/{path}': ['The content and revision of a file that you may read.', fileView],
  },
  actions: {
    'note.append': ['anyone', planAppendNote],
  },
} satisfies Feature;
