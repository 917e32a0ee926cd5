'use client';

import { setTypedQuestion, useTypedQuestion } from '@/components/shell/typed-task';
import { lazyDialog } from '@/components/ui/lazy';

const QuestionDialog = lazyDialog(() => import('./question-dialog'));

/** Opens the form that asks the brain over any page. */
export function QuestionHost() {
  const typed = useTypedQuestion();
  return typed !== null && <QuestionDialog typed={typed} onClose={() => setTypedQuestion(null)} />;
}
