import clsx from 'clsx';
import { t } from '@/lib/client/words';
import type { ShownDiagnostic } from '@/lib/contract/common';
import { Notice } from './notice';

const tones = { error: 'danger', warning: 'warn', info: 'info' } as const;

export function DiagnosticsList({
  diagnostics,
  className,
}: {
  diagnostics: readonly ShownDiagnostic[];
  className?: string;
}) {
  if (diagnostics.length === 0) return null;
  return (
    <ul aria-label={t('ui.diagnostics')} className={clsx('grid gap-2', className)}>
      {diagnostics.map(({ severity, message, path, line }, index) => (
        <li key={index}>
          <Notice tone={tones[severity]}>
            {message}
            {(path || line) && (
              <p className="mt-0.5 font-mono text-xs text-muted">
                {path ? [path, line].filter(Boolean).join(':') : t('ui.line', { line })}
              </p>
            )}
          </Notice>
        </li>
      ))}
    </ul>
  );
}
