import type { Failure } from '@/lib/contract/errors';
import type { WriteRequest, WriteResult } from '@/lib/contract/write';
import { previewQuery } from './preview';
import { useConnection } from './stores';
import { withTabLink } from './tab-link';
import { useView } from './use-view';

const RETRY_DELAYS_MS = [300, 1000, 3000];
const REPLY_TIMEOUT_MS = 20_000;

const unavailable = (message: string): Failure => ({ ok: false, code: 'unavailable', message });

/** `crypto.randomUUID` does not exist over plain HTTP. */
function newKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

function isResult(body: unknown): body is WriteResult {
  return typeof body === 'object' && body !== null && 'ok' in body;
}

/** Undefined when the reply was lost, so that the write may or may not have happened. */
async function post(url: string, body: string): Promise<WriteResult | undefined> {
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body,
    signal: AbortSignal.timeout(REPLY_TIMEOUT_MS),
  }).catch(() => undefined);
  if (!response) return undefined;
  const reply: unknown = await response.json().catch(() => undefined);
  if (isResult(reply)) return reply;
  if (response.ok || response.status >= 500) return undefined;
  return unavailable(
    `The server refused the request (HTTP ${response.status}). Open your link again, then retry.`,
  );
}

/** Never throws. A lost reply is asked for again under the same key, so nothing is written twice. */
export async function write(request: WriteRequest): Promise<WriteResult> {
  const preview = previewQuery();
  const url = withTabLink(`/api/write${preview && `?${preview}`}`);
  const body = JSON.stringify(
    request.dryRun ? request : { ...request, key: request.key ?? newKey() },
  );
  let result = await post(url, body);
  for (const delay of RETRY_DELAYS_MS) {
    if (result) break;
    await new Promise((resolve) => setTimeout(resolve, delay));
    result = await post(url, body);
  }
  return (
    result ??
    unavailable(
      request.dryRun
        ? 'The server did not answer. Try again once it is back.'
        : 'The server did not answer. Once it is back, look in History to see whether the change was made.',
    )
  );
}

/** False for a read-only link, in a halted brain, and while what is on screen may be out of date. */
export function useCanWrite(): boolean {
  const live = useConnection((state) => state.status === 'live');
  const { data } = useView('overview');
  return live && data?.readOnly === false && !data.halted;
}
