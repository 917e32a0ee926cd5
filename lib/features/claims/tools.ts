// All in English: a model reads these answers.
import { z } from 'zod';
import { readTool, tableSection } from '@/lib/access/tool';
import { focusFile, generationOf } from '@/lib/brain/public-facts';
import { stateSchema } from '@/lib/contract/views/claims';
import { stateView } from './view';

export const brainFocus = readTool({
  description: 'Gives the focus: what the brain is working towards now.',
  input: z.object({}),
  output: z.object({ focus: z.string() }),
  run({ brain }) {
    const focus = focusFile(brain)?.text ?? '';
    return {
      text: focus || `No focus is set: ${generationOf(brain).focusFiles[0]} is missing or empty.`,
      data: { focus },
    };
  },
});

export const brainState = readTool({
  description:
    'Who works on what now: open claims, file locks, pending signals, and now.md. Check it before you open a claim.',
  input: z.object({}),
  output: stateSchema,
  run(reader) {
    const state = stateView({ ...reader, query: new URLSearchParams() });
    const claims = state.claims.filter(({ active, stale }) => active || stale);
    const text = [
      ...(state.stale ? ['> The database cannot be read now, so what follows may be stale.'] : []),
      ...state.diagnostics.map(({ message }) => `> ${message}`),
      tableSection(
        'Claims',
        ['Id', 'Status', 'Agent', 'Scope'],
        claims.map((claim) => [
          claim.id,
          claim.stale ? 'stale' : `${claim.status}${claim.recorded?.blocked ? ', blocked' : ''}`,
          claim.agent ?? '',
          claim.scope.join(', '),
        ]),
      ),
      tableSection(
        'Locks',
        ['File', 'Holder', 'Until'],
        state.locks.map((lock) => [
          lock.path ?? '',
          lock.holder,
          lock.expired ? 'expired' : (lock.expiresAt ?? ''),
        ]),
      ),
      tableSection(
        'Pending signals',
        ['Type', 'From', 'To'],
        state.signals.map(({ type, from, to }) => [type, from, to]),
      ),
      `## now.md\n\n${state.now.content || 'None.'}`,
    ];
    return { text: text.join('\n\n'), data: state };
  },
});
