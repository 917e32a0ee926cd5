import { createHash, createHmac, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { parse, serialize } from 'cookie';
import { PREVIEW_NAME } from '@/lib/contract/connection';
import { Refusal } from '@/lib/contract/errors';
import type { Principal } from '@/lib/contract/principal';
import { HttpRefusal } from './respond';

export interface Credential {
  token: string;
  principal: Principal;
}

const COOKIE_SECONDS = 400 * 24 * 60 * 60;

const digest = (text: string) => createHash('sha256').update(text).digest();
const same = (left: string, right: string) => timingSafeEqual(digest(left), digest(right));

/** Derived rather than stored, so it outlives a restart and dies with its link. */
const cookieValue = ({ token }: Credential) =>
  createHmac('sha256', token).update('cookie').digest('base64url');

/** Browsers share cookies between ports. The port is the one they see, which a tunnel may change. */
function cookieName(request: IncomingMessage) {
  return `cosmos_${/:(\d+)$/.exec(request.headers.host ?? '')?.[1] ?? request.socket.localPort}`;
}

function presentedKey({ headers }: IncomingMessage): string | undefined {
  const key = headers['x-api-key'] ?? /^Bearer +(.*)$/i.exec(headers.authorization ?? '')?.[1];
  return key?.toString();
}

function required(credential: Credential | undefined, remedy: string): Credential {
  if (credential) return credential;
  throw new HttpRefusal(401, 'forbidden', `The credential is missing or revoked. ${remedy}`, {
    'www-authenticate': 'Bearer',
  });
}

function requiredLink(credential: Credential | undefined): Credential {
  const link = credential?.principal.kind === 'agent' ? undefined : credential;
  return required(link, 'Open a link printed by "cosmos serve"; agent keys work on /mcp only.');
}

export class Login {
  constructor(
    private readonly credentials: () => Credential[],
    private readonly publicUrl?: URL,
  ) {}

  /** The caller of `/mcp`: any key or token, never a cookie. */
  keyHolder(request: IncomingMessage): Credential {
    return required(
      this.withToken(presentedKey(request)),
      'Send a key from "cosmos link create" as x-api-key or as a bearer token.',
    );
  }

  /** The caller of anything else. A wrong token never falls back to the cookie. */
  linkHolder(request: IncomingMessage): Credential {
    const key = presentedKey(request);
    if (key !== undefined) return requiredLink(this.withToken(key));
    const cookie = parse(request.headers.cookie ?? '')[cookieName(request)] ?? '';
    return requiredLink(this.credentials().find((each) => same(cookieValue(each), cookie)));
  }

  /** Trades a link's token for a cookie, and takes the token out of the address bar. */
  exchange(request: IncomingMessage, response: ServerResponse, url: URL) {
    const credential = requiredLink(this.withToken(url.searchParams.get('token') ?? undefined));
    url.searchParams.delete('token');
    const { host = '', 'x-forwarded-proto': protocol } = request.headers;
    response.writeHead(302, {
      // A browser would read a leading `//` as another host.
      location: url.pathname.replace(/^\/+/, '/') + url.search,
      'set-cookie': serialize(cookieName(request), cookieValue(credential), {
        httpOnly: true,
        sameSite: 'lax',
        path: '/',
        maxAge: COOKIE_SECONDS,
        secure: protocol === 'https' || this.publicUrl?.origin === `https://${host}`,
      }),
    });
    response.end();
  }

  private withToken(token = '') {
    return this.credentials().find((each) => same(each.token, token));
  }
}

/** "View as fork". Only the owner may ask for it, and it can only narrow what they see. */
export function principalFor({ principal }: Credential, { searchParams }: URL): Principal {
  if (principal.kind !== 'owner' || !searchParams.has('as')) return principal;
  if (searchParams.get('as') !== 'fork') {
    throw new Refusal('invalid', 'The only preview is "as=fork". Use that, or leave "as" out.');
  }
  const previewTier = searchParams.get('tier') || undefined;
  return { kind: 'fork', name: PREVIEW_NAME, previewTier, readOnly: principal.readOnly };
}
