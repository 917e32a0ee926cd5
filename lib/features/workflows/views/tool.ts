import { z } from 'zod';
import { readTool, tableSection } from '@/lib/access/tool';
import { ambientSchema } from '@/lib/contract/views/workflows';
import { ambientView } from './board-view';

// All in English: a model reads this tool and its answer.

export const brainWorkflows = readTool({
  description:
    'Lists the workflows, their recent runs, and what awaits a person. Start one with the action run.start; take its tasks with task.claim.',
  input: z.object({}),
  output: ambientSchema.pick({ workflows: true, runs: true, interactions: true }),
  run(reader) {
    const { workflows, runs, interactions } = ambientView({
      ...reader,
      query: new URLSearchParams(),
    });
    const text = [
      tableSection(
        'Workflows',
        ['Id', 'Status', 'Steps', 'Description', 'Inputs'],
        workflows.map((each) => [
          each.id,
          each.status,
          String(each.stepCount),
          each.description,
          each.inputs
            .map(({ name, required }) => (required ? `${name} (required)` : name))
            .join(', '),
        ]),
      ),
      tableSection(
        'Runs',
        ['Id', 'Title', 'Status', 'Done', 'Note'],
        runs.map((run) => [
          run.id,
          run.title,
          run.status,
          `${run.done - run.failed}/${run.total}${run.failed > 0 ? `, ${run.failed} failed` : ''}`,
          String(run.reason ?? ''),
        ]),
      ),
      tableSection(
        'Awaiting a person',
        ['Run', 'Kind', 'Question'],
        interactions
          .filter(({ open }) => open)
          .map(({ run, kind, title }) => [run, kind, String(title)]),
      ),
    ];
    return { text: text.join('\n\n'), data: { workflows, runs, interactions } };
  },
});
