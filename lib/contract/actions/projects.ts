import { z } from 'zod';
import { say } from '../message';
import { failsWith } from '../schema-errors';
import { action } from './action';
import { idSchema, revisionSchema } from './editing';

const oneLine = z
  .string()
  .trim()
  .min(1)
  .max(500)
  .regex(/^[^\r\n\u2028\u2029]*$/, failsWith(say('contract.single-line-expected')));

export const projectActions = [
  action('project.create', {
    id: idSchema,
    title: oneLine.optional(),
    summary: oneLine.optional(),
    headings: z.array(oneLine).max(20).optional().describe('For a brain with no template.'),
  }).describe('Makes projets/<id>.md from projets/_template.md.'),
  action('todo.add', { project: z.string().max(300), text: oneLine }),
  action('todo.set', {
    path: z.string().max(1000),
    line: z.number().int().min(1),
    done: z.boolean(),
    revision: revisionSchema,
  }).describe('Ticks or reopens a to-do of brain://projects/{id}.'),
] as const;
