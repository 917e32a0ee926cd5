import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { Diffs } from '@/components/write/diff-view';
import { commandLine } from '@/lib/base/shell-quoting';
import { post, type Answer } from '@/lib/client/post';
import { t } from '@/lib/client/words';
import type { ConnectRequest, ConnectResult } from '@/lib/contract/connect';
import { CONNECT_PATH } from '@/lib/contract/connection';
import { Snippet } from './snippet';

function outcomeOf({ remove, dryRun }: ConnectRequest): string {
  if (remove) return dryRun ? t('shell.not-connected') : t('shell.disconnect-done');
  return dryRun ? t('shell.connect-up-to-date') : t('shell.connect-done');
}

/** `cosmos connect` from the browser. Each change is shown before it is made. */
export function ConnectClaudeCode() {
  const [last, setLast] = useState<{ request: ConnectRequest; answer: Answer<ConnectResult> }>();
  const [busy, setBusy] = useState(false);

  async function send(request: ConnectRequest) {
    setBusy(true);
    setLast({ request, answer: await post<ConnectResult>(CONNECT_PATH, request) });
    setBusy(false);
  }

  const { remove, dryRun } = last?.request ?? {};
  const result = last?.answer.ok ? last.answer : undefined;
  const reviewing = result && dryRun && (result.diffs.length > 0 || result.key);
  const connected = result && (dryRun ? result.wasConnected : !remove);
  return (
    <div className="grid grid-cols-1 gap-3">
      <p className="text-xs text-muted">{t('shell.connect-claude-hint')}</p>
      {last?.answer.ok === false && <Notice tone="danger">{last.answer.message}</Notice>}
      {result && !reviewing && <Notice tone="ok">{outcomeOf({ remove, dryRun })}</Notice>}
      {reviewing && result.key === 'renew' && (
        <Notice tone="warn">{t('shell.connect-renews-key')}</Notice>
      )}
      {reviewing && result.key === 'revoke' && <Notice>{t('shell.disconnect-revokes-key')}</Notice>}
      <div className="flex flex-wrap gap-2">
        {reviewing ? (
          <>
            <Button key="apply" variant="primary" disabled={busy} onClick={() => send({ remove })}>
              {remove ? t('shell.disconnect') : t('shell.connect')}
            </Button>
            <Button disabled={busy} onClick={() => setLast(undefined)}>
              {t('ui.cancel')}
            </Button>
          </>
        ) : (
          !connected && (
            <Button variant="primary" disabled={busy} onClick={() => send({ dryRun: true })}>
              {t('shell.show-the-changes')}
            </Button>
          )
        )}
        {(connected || result?.key === 'renew') && !remove && (
          <Button disabled={busy} onClick={() => send({ remove: true, dryRun: true })}>
            {t('shell.review-disconnecting')}
          </Button>
        )}
      </div>
      {reviewing && (
        <>
          <Diffs diffs={result.diffs} />
          <Snippet
            title={t('shell.connect-command')}
            text={`COSMOS_HOME=${commandLine(result.home, ...result.command)}${remove ? ' --remove' : ''}`}
          />
        </>
      )}
    </div>
  );
}
