import type { Feature } from '@/lib/access/feature';
import { planAddTodo, planCreateProject, planSetTodo } from './actions';
import { projectsView, projectView } from './views';

export const projectsFeature = {
  views: {
    projects: ['Every project, with its status and its number of to-dos.', projectsView],
    'projects/{id}': ["A project's state, to-dos, claims, runs and latest handoff.", projectView],
  },
  actions: {
    'project.create': ['anyone', planCreateProject],
    'todo.add': ['anyone', planAddTodo],
    'todo.set': ['anyone', planSetTodo],
  },
} satisfies Feature;
