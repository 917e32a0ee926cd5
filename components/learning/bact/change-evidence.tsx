import { formatChange } from '@/components/ui/figures';
import { rich, t } from '@/lib/client/words';
import type { Bact } from '@/lib/contract/views/learning';
import type { MeasuredBoot } from '@/lib/contract/views/sessions';
import { trialTotals } from '../trial/verdict';

type Entry = Bact['entries'][number];

function sentencesOf({ trial, rule, recurrence, passes }: Entry['evidence']): string[] {
  return [
    trial?.verdict && trialTotals(trial),
    trial?.verdict && trial.isStale && t('trial-page.stale'),
    rule &&
      t('bact.rule-record', {
        broken: rule.before.broken,
        sessions: rule.before.sessions,
        brokenSince: rule.since.broken,
        sessionsSince: rule.since.sessions,
      }),
    recurrence &&
      t('bact.recurrence', {
        times: recurrence.before.times,
        runs: recurrence.before.runs,
        timesSince: recurrence.since.times,
        runsSince: recurrence.since.runs,
      }),
    passes &&
      t('bact.passes', {
        passed: passes.before.passed,
        runs: passes.before.runs,
        passedSince: passes.since.passed,
        runsSince: passes.since.runs,
      }),
  ].filter((sentence) => typeof sentence === 'string');
}

type BootProps = { boot: NonNullable<Entry['boot']>; undone: boolean };

function sideOf({ tokens, sessions }: MeasuredBoot, when: 'before' | 'after') {
  return rich('learning.boot-tokens', {
    figure: <span className="font-medium text-ink" />,
    tokens,
    when,
    sessions,
  });
}

function BootChange({ boot: { session, before, after, examples }, undone }: BootProps) {
  return (
    <p className="text-muted tabular-nums">
      {t('learning.measured-boot-of', { session })}{' '}
      {before ? sideOf(before, 'before') : t('learning.unknown-before')}
      {after && <>, {sideOf(after, 'after')}</>}
      {before &&
        after &&
        `, ${t('learning.a-change-of', { tokens: formatChange(after.tokens - before.tokens) })}`}
      .{examples && ` ${t('learning.examples-hint')}`}
      {!after && !undone && ` ${t('learning.figure-awaits-session', { session })}`}
    </p>
  );
}

export function ChangeEvidence({ entry, isShown }: { entry: Entry; isShown: boolean }) {
  const { evidence, boot, harm, undone, outcome } = entry;
  const sentences = sentencesOf(evidence);
  if (sentences.length === 0 && !boot)
    sentences.push(isShown ? t('bact.no-evidence') : t('bact.evidence-for-host'));
  return (
    <>
      {harm && <p className="text-danger">{harm}</p>}
      {sentences.map((sentence) => (
        <p key={sentence} className="text-muted tabular-nums">
          {sentence}
        </p>
      ))}
      {boot && <BootChange boot={boot} undone={undone} />}
      {outcome && (
        <p className="text-xs text-muted italic">
          {t('bact.old-outcome', { outcome, hasRun: !!entry.run })}
        </p>
      )}
    </>
  );
}
