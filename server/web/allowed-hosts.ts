import type { IncomingMessage } from 'node:http';
import { isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';

export interface Exposure {
  host: string;
  publicUrl?: URL;
}

export const loopbackNames = ['localhost', '127.0.0.1', '[::1]'];

export const isWildcard = (host: string) => host === '0.0.0.0' || host === '::';

/** A host as a URL spells it. */
export const urlHost = (host: string) => (isIPv6(host) ? `[${host}]` : host).toLowerCase();

function isAllowed(name: string, { host, publicUrl }: Exposure): boolean {
  if ([...loopbackNames, urlHost(host), publicUrl?.hostname].includes(name)) return true;
  if (!isWildcard(host)) return false;
  // Read each time, since a laptop's addresses change while the server runs.
  return Object.values(networkInterfaces())
    .flat()
    .some((each) => each && urlHost(each.address) === name);
}

/** Stops DNS rebinding (Host) and requests from other sites or other local ports (Origin). */
export function checkHostAndOrigin({ headers }: IncomingMessage, exposure: Exposure) {
  const host = headers.host?.toLowerCase() ?? '';
  const name = /^(\[[\da-f:.]+\]|[\w.-]+)(?::\d{1,5})?$/.exec(host)?.[1];
  if (!name || !isAllowed(name, exposure)) {
    throw new Refusal('forbidden', say('web.host-not-allowed'));
  }

  const { publicUrl } = exposure;
  const own = host === publicUrl?.host ? publicUrl.origin : `http://${host}`;
  const { origin } = headers;
  if (origin !== undefined && origin !== own && origin !== publicUrl?.origin) {
    throw new Refusal('forbidden', say('web.cross-origin-refused'));
  }
}
