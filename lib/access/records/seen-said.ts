import { NO_CORRECTIONS } from '@/lib/brain/corrections';
import { ownRunsOf } from '@/lib/brain/runs/hold';
import { isQuestion } from '@/lib/brain/runs/questions';
import { NOTHING_SAID, type Conversation, type Said } from '@/lib/brain/said';
import { isQuestionKey, questionKeyOf } from '@/lib/contract/question-key';
import { keptWords } from '../kept-words';
import { seesSessions, type Viewpoint } from '../viewer';
import { wholeOf } from '../whole';

/** Who may search and quote what was said in sessions and jobs. A fork link never does. */
export function findsSessions({ brain, viewer }: Viewpoint): boolean {
  if (seesSessions(viewer)) return true;
  if (viewer.role !== 'agent' || viewer.principal.kind !== 'agent') return false;
  return wholeOf(brain).host().settings.agentsSearchSessions || answersQuestion({ brain, viewer });
}

/** Texts are folded again as they are read, since a file may have become hidden after they were stored. */
export function seenSaid(viewpoint: Viewpoint): Said {
  if (!findsSessions(viewpoint)) return NOTHING_SAID;
  const brain = wholeOf(viewpoint.brain);
  const { said } = brain.live();
  return {
    ...said,
    corrections: NO_CORRECTIONS,
    turns: (document) =>
      said.turns(document).map((turn) => ({
        ...turn,
        // Folding is costly, and a page shows few of the turns.
        get text() {
          return keptWords(brain, turn.text);
        },
      })),
    passage(document, number) {
      const found = said.passage(document, number);
      return found && { ...found, text: keptWords(brain, found.text) };
    },
  };
}

/** The turns of a session or a job, oldest first. Empty if the viewer may not find it. */
export function seenTurns(viewpoint: Viewpoint, { kind, id }: Pick<Conversation, 'kind' | 'id'>) {
  const said = seenSaid(viewpoint);
  const found = [...said.conversations().values()].find(
    (each) => each.kind === kind && each.id === id,
  );
  return found ? said.turns(found.document) : [];
}

/** Whether the viewer holds the key of a question that the runner is working on now. */
function answersQuestion({ brain, viewer: { principal } }: Viewpoint): boolean {
  const { kind, name = '', readOnly, forPerson } = principal;
  if (kind !== 'agent' || !readOnly || forPerson || !isQuestionKey(name)) return false;
  return ownRunsOf(wholeOf(brain)).some((run) => {
    const { status, lease } = run.steps[0] ?? {};
    return (
      isQuestion(run) &&
      status === 'running' &&
      !!lease &&
      name === questionKeyOf(run.id, lease.token)
    );
  });
}
