import { MOST_NOTICES, NEWS_LIFETIME, pageLink, type Notice } from '@/lib/access/notice';
import type { Reader } from '@/lib/access/viewer';
import { listedRunsOf, openQuestionsOf } from './listed-runs';
import { interactionView, listedSummary } from './seen-run';

export function questionNotices(reader: Reader): Notice[] {
  return openQuestionsOf(reader.brain)
    .slice(0, MOST_NOTICES)
    .map(({ run, interaction }) => {
      const { id, workflow, title } = interactionView(reader, run, interaction);
      return {
        // A question that goes up a level is news again.
        id: `question:${id}${interaction.level > 0 ? `@${interaction.level}` : ''}`,
        kind: 'question',
        text: `${workflow}: ${title}`,
        link: pageLink('/ambient', 'interaction', id),
        awaits: true,
        time: interaction.openedAt,
        burst: { label: `questions in ${workflow}`, link: pageLink('/ambient', 'run', run.id) },
      };
    });
}

export function runNotices(reader: Reader): Notice[] {
  return listedRunsOf(reader.brain)
    .filter(({ outcome }) => outcome === 'succeeded' || outcome === 'failed')
    .slice(0, MOST_NOTICES)
    .filter(
      ({ endedAt, startedAt }) => !reader.brain.isPast((endedAt ?? startedAt) + NEWS_LIFETIME),
    )
    .map((run) => {
      const failed = run.outcome === 'failed';
      const { reason } = listedSummary(reader, run);
      return {
        id: `run:${run.id}:${run.endedAt ?? 0}`,
        kind: failed ? 'run_failed' : 'run_finished',
        text: `${run.workflow} ${failed ? 'failed' : 'finished'}${reason ? `. ${reason}` : ''}`,
        link: pageLink('/ambient', 'run', run.id),
        awaits: false,
        time: run.endedAt ?? run.startedAt,
        burst: {
          label: `runs of ${run.workflow} ${failed ? 'failed' : 'finished'}`,
          link: pageLink('/ambient', 'workflow', run.workflow),
        },
      };
    });
}
