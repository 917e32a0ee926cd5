import type { Feature } from '@/lib/access/feature';
import { planAppendNote } from './actions';
import { planDeleteNote } from './move';
import { notesView } from './tree';
import { fileView } from './view';

export const notesFeature = {
  views: {
    'files/{path}': [
      'A file that you may read: its content, revision, links and backlinks.',
      fileView,
    ],
    notes: ['One folder of all that you may read: ?folder=&offset=&limit=.', notesView],
  },
  actions: {
    'note.append': ['anyone', planAppendNote],
    'note.delete': ['people', planDeleteNote],
  },
} satisfies Feature;
