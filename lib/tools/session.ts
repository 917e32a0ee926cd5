import { z } from 'zod';
import { filesIn } from '@/lib/brain/documents';
import { MARKDOWN_FILE } from '@/lib/brain/paths';
import { boot, MISSING } from '@/lib/constitution/boot';
import { ambientSchema } from '@/lib/contract/views/ambient';
import { bootSchema, type Boot } from '@/lib/contract/views/health';
import { stateSchema } from '@/lib/contract/views/state';
import { visibleProposals } from '@/lib/learning/access';
import { withoutHidden } from '@/lib/policy/names';
import { mayRead } from '@/lib/policy/policy';
import { truncate } from '@/lib/text/lines';
import { ambientView } from '@/lib/views/ambient';
import { bootRequestSchema } from '@/lib/views/health';
import { stateView } from '@/lib/views/state';
import { FULL_TEXT_BUDGET, markdownTable, readTool } from './tool';

function section(title: string, header: string[], rows: string[][]): string {
  return `## ${title}\n\n${rows.length > 0 ? markdownTable(header, rows) : 'None.'}`;
}

function bootReport({ mode, requested, session, tier, warnings, entries, total }: Boot): string {
  const rows = entries.map(({ layer, path, missing, tokens }) => [
    layer,
    path,
    missing ? MISSING : String(tokens),
  ]);
  return [
    ...warnings.map((warning) => `> WARNING: ${warning}`),
    `# Boot: ${mode}`,
    `Session ${session ?? 'none'}, tier ${tier ?? 'none'}, ${requested} requested. The manifest loads ${total.bytes} bytes, about ${total.tokens} tokens.`,
    markdownTable(['Layer', 'Entry', 'Tokens'], rows),
  ].join('\n\n');
}

export const brainBoot = readTool({
  description:
    'Call this first. Gives warnings, the mode reached, then the constitution, what the session manifest loads, and now.md. What cannot be loaded is marked INFORMATION MANQUANTE: do not guess it. If it answers "halted", stop.',
  input: bootRequestSchema,
  output: bootSchema.extend({
    briefing: z.string().optional().describe('The content. For agents alone.'),
  }),
  run(brain, viewer, input) {
    const { report, parts } = boot(brain, viewer, input);
    if (viewer.human) return { text: bootReport(report), data: report };
    const briefing = truncate(
      parts.map(({ title, text }) => `<!-- ${title} -->\n${text}`).join('\n\n'),
      FULL_TEXT_BUDGET,
    );
    return { text: `${bootReport(report)}\n\n${briefing}`, data: { ...report, briefing } };
  },
});

export const brainState = readTool({
  description:
    'Who works on what now: open claims, file locks, pending signals, and now.md. Check it before you open a claim.',
  input: z.object({}),
  output: stateSchema,
  run(brain, viewer) {
    const state = stateView({ brain, viewer, query: new URLSearchParams() });
    const claims = state.claims.filter(({ active, stale }) => active || stale);
    const text = [
      ...state.diagnostics.map(({ message }) => `> ${message}`),
      section(
        'Claims',
        ['Id', 'Status', 'Agent', 'Scope'],
        claims.map((claim) => [
          claim.id,
          claim.stale ? 'stale' : claim.status,
          claim.agent ?? '',
          claim.scope.join(', '),
        ]),
      ),
      section(
        'Locks',
        ['File', 'Holder', 'Until'],
        state.locks.map((lock) => [
          lock.path ?? '',
          lock.holder,
          lock.expired ? 'expired' : (lock.expiresAt ?? ''),
        ]),
      ),
      section(
        'Pending signals',
        ['Type', 'From', 'To'],
        state.signals.map(({ type, from, to }) => [type, from, to]),
      ),
      `## now.md\n\n${state.now.content || 'None.'}`,
    ];
    return { text: text.join('\n\n'), data: state };
  },
});

export const brainWorkflows = readTool({
  description:
    'Lists the workflows, their recent runs, and what awaits a person. Start one with the action run.start; take its tasks with task.claim.',
  input: z.object({}),
  output: ambientSchema.pick({ workflows: true, runs: true, interactions: true }),
  run(brain, viewer) {
    const { workflows, runs, interactions } = ambientView({
      brain,
      viewer,
      query: new URLSearchParams(),
    });
    const text = [
      section(
        'Workflows',
        ['Id', 'Status', 'Steps', 'Description'],
        workflows.map((each) => [each.id, each.status, String(each.stepCount), each.description]),
      ),
      section(
        'Runs',
        ['Id', 'Status', 'Done', 'Note'],
        runs.map((run) => [run.id, run.status, `${run.done}/${run.total}`, run.reason ?? '']),
      ),
      section(
        'Awaiting a person',
        ['Run', 'Kind', 'Question'],
        interactions.filter(({ open }) => open).map(({ run, kind, title }) => [run, kind, title]),
      ),
    ];
    return { text: text.join('\n\n'), data: { workflows, runs, interactions } };
  },
});

export const brainDecisions = readTool({
  description:
    'The latest decisions, newest first: the records in profil/decisions/, and the proposals that a person approved or rejected. Read them before reopening a question.',
  input: z.object({
    last: z.number().int().min(1).max(100).default(5).describe('How many of each kind.'),
  }),
  output: z.object({ decisions: z.array(z.object({ title: z.string(), text: z.string() })) }),
  run(brain, viewer, { last }) {
    const records = filesIn(brain, 'profil/decisions', MARKDOWN_FILE)
      .filter(({ path }) => mayRead(brain, viewer, path) && !/readme\.md$/i.test(path))
      .sort((a, b) => b.path.localeCompare(a.path, 'en', { numeric: true }))
      .slice(0, last)
      .map(({ path, text }) => ({ title: path, text: truncate(text, FULL_TEXT_BUDGET / last) }));
    const proposals = visibleProposals(brain, viewer)
      .filter(({ decision }) => decision)
      .sort((a, b) => (b.decision?.at ?? 0) - (a.decision?.at ?? 0))
      .slice(0, last)
      .map(({ pattern, decision }) => ({
        title: withoutHidden(brain, viewer, `Proposal ${decision?.status}: ${pattern}`),
        text: withoutHidden(brain, viewer, decision?.note ?? ''),
      }));
    const decisions = [...records, ...proposals];
    const text = decisions.map(({ title, text: body }) => `## ${title}\n\n${body}`).join('\n\n');
    return { text: text || 'No decision is recorded that you may read.', data: { decisions } };
  },
});
