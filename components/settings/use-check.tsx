import { FlaskConical } from 'lucide-react';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { post } from '@/lib/client/post';
import { t } from '@/lib/client/words';
import type { CheckRequest, CheckResult } from '@/lib/contract/setup-routes';

/** A model may first have to be loaded. */
const PATIENCE_SECONDS = 90;

/** A Test button and its outcome, which shows only while the form holds what was tested. */
export function useCheck(
  request: CheckRequest,
  { disabled = false, label = t('settings.test-button') } = {},
) {
  const asked = JSON.stringify(request);
  const [last, setLast] = useState<{ asked: string; result?: CheckResult }>();
  const testing = last !== undefined && !last.result;
  const result = last?.asked === asked ? last.result : undefined;

  async function test() {
    setLast({ asked });
    const answer = await post<CheckResult>('/api/check', request, PATIENCE_SECONDS);
    setLast({ asked, result: { works: answer.ok && answer.works, message: answer.message } });
  }

  return {
    button: (
      <Button icon={FlaskConical} aria-label={label} disabled={disabled || testing} onClick={test}>
        {testing ? t('settings.testing') : t('settings.test-button')}
      </Button>
    ),
    outcome: (
      <div role="status" className="w-full empty:hidden">
        {result && <Notice tone={result.works ? 'ok' : 'warn'}>{result.message}</Notice>}
      </div>
    ),
  };
}
