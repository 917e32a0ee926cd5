'use client';

import { handOver, useHandedOver } from '@/components/shell/handed-over';
import { lazyDialog } from '@/components/ui/lazy';

const GiveAnywhere = lazyDialog(() => import('@/components/projects/give-anywhere'));
const QuestionDialog = lazyDialog(() => import('@/components/ask/question-dialog'));

/** Opens the form of a job, or the one that asks the brain, over any page. */
export function HandedForms() {
  const { task, question } = useHandedOver();
  const close = () => handOver({});
  if (task !== undefined) return <GiveAnywhere typed={task} onClose={close} />;
  return question !== undefined && <QuestionDialog typed={question} onClose={close} />;
}
