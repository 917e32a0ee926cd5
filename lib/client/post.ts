import type { Failure } from '@/lib/contract/errors';
import { requestUrl } from './request-url';
import { t } from './words';

export type Answer<Data> = ({ ok: true } & Data) | Failure;

/** For the routes that are no write to the brain. Never throws. */
export async function post<Data>(path: string, body: object, seconds = 20): Promise<Answer<Data>> {
  try {
    const response = await fetch(requestUrl(path), {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(seconds * 1000),
    });
    return await response.json();
  } catch {
    const message = t('client.no-answer-try-again');
    return { ok: false, code: 'unavailable', message };
  }
}
