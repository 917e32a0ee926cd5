import { useDraft } from '@/lib/client/drafts';
import type { InteractionView } from '@/lib/contract/views/workflows';
import type { ActionOf } from '@/lib/contract/write';

export type Feedback = NonNullable<ActionOf<'interaction.answer'>['feedback']>[number];

export interface AnswerDraft {
  /** The token of the question that was on screen at the last edit. */
  token: number;
  note: string;
  answers: Record<string, string>;
  feedback: Feedback[];
}

/** Kept by step, so that it also survives the question being asked again. */
export function useAnswerDraft({
  run,
  step,
  kind,
  token,
}: Pick<InteractionView, 'run' | 'step' | 'kind' | 'token'>) {
  const [stored, store] = useDraft<AnswerDraft>(`answer:${run}:${step}:${kind}`);
  const draft = stored ?? { token, note: '', answers: {}, feedback: [] };
  const edit = (change: Partial<AnswerDraft>) => store({ ...draft, ...change, token });
  return [draft, edit, () => store(undefined)] as const;
}

export function answerTo({ answers }: AnswerDraft, id: string): string {
  return Object.hasOwn(answers, id) ? (answers[id] ?? '') : '';
}

/** What the draft says to the questions as they stand, without its blanks. */
export function filledIn(draft: AnswerDraft, { questions }: InteractionView) {
  const answers = questions.flatMap(({ id, options }) => {
    const answer = answerTo(draft, id);
    const valid = options?.length ? options.includes(answer) : answer.trim();
    return valid ? [[id, answer] as const] : [];
  });
  const feedback = draft.feedback.filter(({ comment }) => comment.trim());
  return {
    note: draft.note.trim() || undefined,
    answers: answers.length > 0 ? Object.fromEntries(answers) : undefined,
    feedback: feedback.length > 0 ? feedback : undefined,
  };
}

export interface Comments {
  feedback: Feedback[];
  onChange(feedback: Feedback[]): void;
}

/** Names a question as it was asked, so that an answer to an older asking is refused. */
export const answering = ({ id, token }: InteractionView) =>
  ({ type: 'interaction.answer', id, token }) as const;
