import type { Failure } from '@/lib/contract/errors';
import type { WriteRequest, WriteResult } from '@/lib/contract/write';
import { previewQuery } from './preview';
import { useConnection } from './stores';
import { requestUrl } from './request-url';
import { useView } from './use-view';
import { declineIfOffline } from './when-reachable';
import { locale, t } from './words';

const RETRY_DELAYS_MS = [300, 1000, 3000];
const REPLY_TIMEOUT_MS = 20_000;

const unavailable = (message: string): Failure => ({ ok: false, code: 'unavailable', message });

/** `crypto.randomUUID` does not exist over plain HTTP. */
export function newKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

function isResult(body: unknown): body is WriteResult {
  return typeof body === 'object' && body !== null && 'ok' in body;
}

/** The engine writes a time for programs, and does not know where its reader is. */
function inLocalTime(failure: Failure): Failure {
  const { message, until } = failure;
  if (!until) return failure;
  const time = new Date(until).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short' });
  return { ...failure, message: message.replace(until, time) };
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
  if (isResult(reply)) return reply.ok ? reply : inLocalTime(reply);
  if (response.ok || response.status >= 500) return undefined;
  return unavailable(t('client.http-refused', { status: response.status }));
}

/** The last write, if it is not known whether it was made. */
let unanswered: { url: string; request: string; key: string } | undefined;

/**
 * Never throws. A lost reply is asked for again under the same key, here or when the person tries
 * again, so nothing is written twice and a write that was made is not mistaken for a conflict.
 */
export async function write(request: WriteRequest): Promise<WriteResult> {
  if (!request.dryRun && declineIfOffline()) {
    return unavailable(t('client.offline-not-sent'));
  }
  const preview = previewQuery();
  const url = requestUrl(`/api/write${preview && `?${preview}`}`);
  const asked = JSON.stringify({ ...request, key: undefined, dryRun: undefined });
  const earlierKey =
    unanswered?.url === url && unanswered.request === asked ? unanswered.key : undefined;
  const key = request.key ?? earlierKey ?? newKey();
  const body = JSON.stringify({ ...request, key: request.dryRun ? earlierKey : key });
  let result = await post(url, body);
  const wasLost = !result || !!earlierKey;
  for (const delay of RETRY_DELAYS_MS) {
    if (result) break;
    await new Promise((resolve) => setTimeout(resolve, delay));
    result = await post(url, body);
  }
  if (request.dryRun) {
    if (result?.ok && result.change) unanswered = undefined;
    return result ?? unavailable(t('client.no-answer-try-again'));
  }
  // These two refusals can come before the engine has looked the key up.
  const isOpen = !result || (!result.ok && ['unavailable', 'locked'].includes(result.code));
  unanswered = isOpen ? { url, request: asked, key } : undefined;
  if (result && (result.ok || !isOpen || !wasLost)) return result;
  const cause = result?.message ?? t('client.no-answer');
  return unavailable(t('client.outcome-unknown', { cause }));
}

/** False for a read-only link, in a halted brain, and while what is on screen may be out of date. */
export function useCanWrite(): boolean {
  const live = useConnection((state) => state.status === 'live');
  const { data } = useView('overview');
  return live && data?.readOnly === false && !data.halted;
}
