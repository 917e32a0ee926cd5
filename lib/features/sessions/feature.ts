import type { Feature } from '@/lib/access/feature';
import { planCreate, planDelete, planEdit, planRename } from './actions';
import { bootView } from './boot';
import { libraryView } from './library-view';
import { sessionsView } from './session-views';
import { planFootprint } from './threshold-action';
import { brainBoot } from './tool';

export const sessionsFeature = {
  views: {
    sessions: ['Every manifest with its footprint: ?tier=&project=.', sessionsView],
    library: ['Files and sections that a manifest can load: ?q=. Paged.', libraryView],
    boot: ["A boot's report, with no content: ?session=&project=&level=.", bootView],
  },
  actions: {
    'session.add': [
      'people',
      (context, action) => planEdit(context, { ...action, edits: [{ ...action, op: 'add' }] }),
    ],
    'session.remove': [
      'people',
      (context, action) => planEdit(context, { ...action, edits: [{ ...action, op: 'remove' }] }),
    ],
    'session.edit': ['people', planEdit],
    'session.create': ['people', planCreate],
    'session.rename': ['people', planRename],
    'session.delete': ['people', planDelete],
    'footprint.set': ['people', planFootprint],
  },
  tools: { brain_boot: brainBoot },
} satisfies Feature;
