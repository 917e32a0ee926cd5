import { Refusal } from '@/lib/contract/errors';
import type { EngineAddress } from '@/lib/mcp/dial';

/** Neither refusal repeats what was given, which may hold a key. */
export function engineUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new Refusal('invalid', "Give an engine's address, such as https://brain.example/mcp.");
  }
  if (url.username || url.password || url.search || url.hash) {
    throw new Refusal(
      'invalid',
      "An engine's address takes no login and no query. Put the key in COSMOS_ENGINE_KEY.",
    );
  }
  if (url.pathname === '/') url.pathname = '/mcp';
  return url;
}

export function engineAddress(text: string): EngineAddress {
  const key = process.env.COSMOS_ENGINE_KEY?.trim() || undefined;
  if (key && !/^[ -~]+$/.test(key)) {
    throw new Refusal(
      'invalid',
      'COSMOS_ENGINE_KEY must be one line of ASCII. Copy the key again.',
    );
  }
  return { url: engineUrl(text), key };
}
