import { InlineLink } from '@/components/ui/app-link';
import { LookBadge } from '@/components/ui/badge';
import { Details } from '@/components/ui/details';
import { setQueryParams } from '@/lib/client/location';
import { useView } from '@/lib/client/use-view';
import { rich, t } from '@/lib/client/words';
import type { RunView } from '@/lib/contract/views/workflows';
import type { DiffWarning } from '@/lib/contract/work';
import { CommandOutput } from './command-output';
import { Finding } from './finding';
import { mergedLook, verdictOfRun, warningLook, type SeenCheck } from './verdict';

const FILES_IN_HINT = 3;

const short = (commit: string) => commit.slice(0, 7);

function checkHint({ commit, seconds, timedOut, failsOnBase }: SeenCheck) {
  return [
    t('job-page.check-ran', { commit: short(commit), seconds: Math.max(1, Math.round(seconds)) }),
    timedOut && t('job-page.check-timed-out'),
    failsOnBase && t('job-page.check-fails-on-base'),
  ]
    .filter(Boolean)
    .join(' ');
}

function EarlierChecks({ checks }: { checks: SeenCheck[] }) {
  return checks.toReversed().map((check, index) => (
    <Details
      key={index}
      label={t('job-page.check-earlier', { passed: check.passed, commit: short(check.commit) })}
    >
      <CommandOutput ran={check} />
    </Details>
  ));
}

function CheckFinding({ run, hasRoom }: { run: RunView; hasRoom: boolean }) {
  const { standing, look, check, earlier } = verdictOfRun(run);
  if (standing === 'running') return <Finding look={look} />;
  if (standing === 'unchecked') {
    const link = <InlineLink href="/settings" />;
    return <Finding look={look} hint={rich('job-page.check-unchecked-hint', { link })} />;
  }
  if (standing === 'stale' || !check)
    return (
      <Finding look={look} hint={t('job-page.check-stale-hint')}>
        {check && <EarlierChecks checks={[...earlier, check]} />}
      </Finding>
    );
  return (
    <Finding
      key={`${check.at} ${hasRoom}`}
      look={look}
      hint={checkHint(check)}
      startsOpen={!check.passed && hasRoom}
    >
      <CommandOutput ran={check} />
      <EarlierChecks checks={earlier} />
    </Finding>
  );
}

const showInDiff = (path: string) => setQueryParams({ diff: path, diffOffset: null });

function Paths({ paths }: { paths: string[] }) {
  return (
    <ul className="font-mono wrap-anywhere">
      {paths.map((path) => (
        <li key={path}>
          <button
            type="button"
            className="cursor-pointer text-left text-accent hover:underline"
            onClick={() => showInDiff(path)}
          >
            {path}
          </button>
        </li>
      ))}
    </ul>
  );
}

function WarningFinding({ warning }: { warning: DiffWarning }) {
  const { kind, files, count } = warning;
  const named = files.slice(0, FILES_IN_HINT);
  const hint = t('job-page.files-and-more', {
    files: named.join(', '),
    more: count - named.length,
  });
  return (
    <Finding look={warningLook(warning)} hint={hint}>
      <p className="text-muted">{t('job-page.warning-why', { kind })}</p>
      <Paths paths={files} />
      {count > files.length && (
        <p className="text-muted">{t('job-page.more-files', { count: count - files.length })}</p>
      )}
    </Finding>
  );
}

/** Only what Cosmos saw for itself. What the worker says is shown elsewhere, and never in green. */
export function Findings({ run }: { run: RunView }) {
  const { check, witness, merged } = verdictOfRun(run);
  const warnings = useView('changes/{id}', { id: run.id }).data?.warnings ?? [];
  const onOldCode = check?.witness;
  return (
    <ul aria-label={t('job-page.evidence')} className="divide-y">
      <CheckFinding run={run} hasRoom={warnings.length < 2} />
      {witness && (
        <Finding
          look={witness}
          hint={t('job-page.witness-why', {
            why: run.witness === 'proven' ? (onOldCode?.cause ?? 'other') : run.witness,
          })}
        >
          {onOldCode && (
            <>
              <p className="text-muted">{t('job-page.witness-how')}</p>
              <Paths paths={onOldCode.tests} />
              <CommandOutput ran={onOldCode} />
            </>
          )}
        </Finding>
      )}
      {merged && (
        <Finding look={mergedLook(merged)} hint={checkHint(merged)} startsOpen={!merged.passed}>
          <CommandOutput ran={merged} />
        </Finding>
      )}
      {warnings.map((warning) => (
        <WarningFinding key={warning.kind} warning={warning} />
      ))}
    </ul>
  );
}

/** The findings as badges, where there is no room for what they rest on. */
export function VerdictBrief({ run }: { run: RunView }) {
  const { look, witness } = verdictOfRun(run);
  const warnings = useView('changes/{id}', { id: run.id }).data?.warnings ?? [];
  const looks = [look, ...(witness ? [witness] : []), ...warnings.map(warningLook)];
  return (
    <p role="group" aria-label={t('job-page.evidence')} className="flex flex-wrap gap-1.5">
      {looks.map((each) => (
        <LookBadge key={each.label} look={each} />
      ))}
    </p>
  );
}
