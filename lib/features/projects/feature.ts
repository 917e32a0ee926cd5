import type { Feature } from '@/lib/access/feature';
import { planMoveNote } from '@/lib/features/notes/move';
import { planAddTodo, planCreateProject, planSetTodo } from './actions';
import { projectMove } from './move';
import { projectsView, projectView } from './views';

export const projectsFeature = {
  views: {
    projects: ['Every project, with its status and its number of to-dos.', projectsView],
    'projects/{id}': ["A project's state, to-dos, claims, runs and latest handoff.", projectView],
  },
  actions: {
    // Notes know nothing of projects, so the two meet here.
    'note.move': ['people', (context, action) => planMoveNote(context, action, projectMove)],
    'project.create': ['anyone', planCreateProject],
    'todo.add': ['anyone', planAddTodo],
    'todo.set': ['anyone', planSetTodo],
  },
} satisfies Feature;
