import { useEffect, useRef } from 'react';
import { Code } from '@/components/ui/code';
import { Notice } from '@/components/ui/notice';
import { t } from '@/lib/client/words';
import type { CommandRun, ProjectTest } from '@/lib/contract/project-rules';

/** The cause of a failure is usually last. */
const showEnd = (output: HTMLElement | null) => output?.scrollTo(0, output.scrollHeight);

function Ran({ command, passed, timedOut, output, seconds }: CommandRun) {
  const outcome = passed ? 'passed' : timedOut ? 'timedOut' : 'failed';
  return (
    <Notice tone={passed ? 'ok' : 'danger'}>
      <Code>{command}</Code> {t('rules.ran', { outcome, seconds: Math.ceil(seconds) })}
      {output.trim() && (
        <details open={!passed} className="mt-1 text-xs">
          <summary className="w-fit cursor-pointer text-muted hover:text-ink">
            {t('rules.output')}
          </summary>
          <pre
            ref={showEnd}
            tabIndex={0}
            role="group"
            aria-label={t('rules.output-of', { command })}
            className="mt-1 max-h-48 overflow-y-auto rounded border bg-surface p-2 font-mono whitespace-pre-wrap"
          >
            {output.trim()}
          </pre>
        </details>
      )}
    </Notice>
  );
}

/** How a try of a project's rules is going, or went. */
export function RulesTest({ rules, result }: ProjectTest) {
  const box = useRef<HTMLDivElement>(null);
  const awaited = useRef(false);
  const isRunning = !result;
  useEffect(() => {
    awaited.current ||= isRunning;
    if (awaited.current) box.current?.scrollIntoView({ block: 'nearest' });
  }, [isRunning]);
  return (
    <div ref={box} className="grid scroll-mb-4 grid-cols-1 gap-2 text-sm text-muted">
      {!result && <p>{t('rules.testing')}</p>}
      {result?.error && <Notice tone="danger">{result.error}</Notice>}
      {result && !result.error && result.setup?.passed !== false && (
        <p className="wrap-anywhere">
          {t('rules.copied', { count: result.copied.length, files: result.copied.join(', ') })}
        </p>
      )}
      {result?.setup && <Ran {...result.setup} />}
      {result?.check && <Ran {...result.check} />}
      {rules.check && result?.setup?.passed === false && <p>{t('rules.check-not-run')}</p>}
    </div>
  );
}
