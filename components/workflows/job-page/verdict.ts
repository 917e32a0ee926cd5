import {
  CircleCheck,
  CircleDashed,
  CircleHelp,
  CircleX,
  FlaskConical,
  ShieldCheck,
  ShieldQuestion,
  TriangleAlert,
} from 'lucide-react';
import type { Look } from '@/components/ui/tone';
import { t } from '@/lib/client/words';
import type { RunView } from '@/lib/contract/views/workflows';
import type { DiffWarning } from '@/lib/contract/work';

type Shown = Required<Look>;
export type SeenCheck = RunView['checks'][number];

const checkLooks = {
  running: { label: t('job-page.check-running'), tone: 'info', icon: FlaskConical },
  passed: { label: t('job-page.check-passed'), tone: 'ok', icon: CircleCheck },
  failed: { label: t('job-page.check-failed'), tone: 'danger', icon: CircleX },
  stale: { label: t('job-page.check-stale'), tone: 'warn', icon: CircleHelp },
  unchecked: { label: t('job-page.check-unchecked'), tone: 'warn', icon: CircleDashed },
} as const;

export const mergedLook = ({ passed }: SeenCheck): Shown => ({
  ...checkLooks[passed ? 'passed' : 'failed'],
  label: t('job-page.check-merged', { passed }),
});

export const warningLook = ({ kind }: DiffWarning): Shown => ({
  label: t('job-page.warning', { kind }),
  tone: 'warn',
  icon: TriangleAlert,
});

function witnessLook({ witness }: RunView, check: SeenCheck | undefined): Shown {
  const label = t('job-page.witness', { witness });
  if (witness === 'none') return { label, tone: 'neutral', icon: ShieldQuestion };
  if (witness === 'unproven') return { label, tone: 'warn', icon: ShieldQuestion };
  return check?.witness?.cause === 'assertion'
    ? { label, tone: 'ok', icon: ShieldCheck }
    : { label: t('job-page.witness-weak'), tone: 'warn', icon: ShieldCheck };
}

/** What Cosmos knows of the branch's tip. */
export function verdictOfRun(run: RunView) {
  const { checks, landing, steps, commit } = run;
  const checked = landing?.checked ?? 'unchecked';
  const isRunning = landing?.busy === 'check' || steps.some(({ status }) => status === 'checking');
  const own = checks.filter(({ merged }) => !merged);
  const check = own.findLast((each) => each.commit === commit) ?? own.at(-1);
  const standing = isRunning ? 'running' : checked;
  return {
    standing,
    /** An earlier commit's, if the standing is `stale`. */
    check,
    look: checkLooks[standing],
    witness: standing === 'passed' ? witnessLook(run, check) : undefined,
    merged: checks.at(-1)?.merged ? checks.at(-1) : undefined,
    earlier: own.filter((each) => each.commit !== check?.commit || each.passed !== check.passed),
  };
}
