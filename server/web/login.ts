import { createHash, createHmac, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { parse, serialize } from 'cookie';
import { LINK_PARAM, PREVIEW_NAME } from '@/lib/contract/connection';
import { Refusal } from '@/lib/contract/errors';
import { say, type Text } from '@/lib/contract/message';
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

/** Names a link without giving it away. */
export const linkId = (token: string) =>
  createHmac('sha256', token).update('id').digest('hex').slice(0, 12);

/** Browsers share cookies between ports. The port is the one they see, which a tunnel may change. */
function cookieName(request: IncomingMessage) {
  return `cosmos_${/:(\d+)$/.exec(request.headers.host ?? '')?.[1] ?? request.socket.localPort}`;
}

const ownCookieName = (request: IncomingMessage, { token }: Credential) =>
  `${cookieName(request)}_${linkId(token)}`;

function presentedKey({ headers }: IncomingMessage): string | undefined {
  const key = headers['x-api-key'] ?? /^Bearer +(.*)$/i.exec(headers.authorization ?? '')?.[1];
  return key?.toString();
}

function required(credential: Credential | undefined, remedy: Text): Credential {
  if (credential) return credential;
  throw new HttpRefusal(401, 'forbidden', say('web.unauthorized', { remedy }), {
    // In English: an HTTP header.
    'www-authenticate': 'Bearer',
  });
}

function requiredLink(credential: Credential | undefined): Credential {
  const link = credential?.principal.kind === 'agent' ? undefined : credential;
  return required(link, say('web.remedy-open-link'));
}

export class Login {
  constructor(
    private readonly credentials: () => Credential[],
    private readonly publicUrl?: URL,
  ) {}

  /** The caller of `/mcp` and of a hook: any key or token, never a cookie. */
  keyHolder(request: IncomingMessage): Credential {
    return required(this.withToken(presentedKey(request)), say('web.remedy-send-key'));
  }

  /**
   * The caller of the socket and of `/api`: the link that the request names, or else the one that
   * the browser opened last. A wrong token or a missing link never falls back to another.
   */
  linkHolder(request: IncomingMessage, url: URL): Credential {
    const key = presentedKey(request);
    if (key !== undefined) return requiredLink(this.withToken(key));
    const id = url.searchParams.get(LINK_PARAM);
    if (id === null) return requiredLink(this.openedLast(request));
    return requiredLink(this.held(request).find(({ token }) => linkId(token) === id));
  }

  /** Pages are the same for everyone, so any link that the browser holds will do. */
  requireAnyLink(request: IncomingMessage): void {
    const key = presentedKey(request);
    requiredLink(key === undefined ? this.held(request)[0] : this.withToken(key));
  }

  /** Trades a link's token for a cookie, and takes the token out of the address bar. */
  exchange(request: IncomingMessage, response: ServerResponse, url: URL) {
    const credential = requiredLink(this.withToken(url.searchParams.get('token') ?? undefined));
    url.searchParams.delete('token');
    const { host = '', 'x-forwarded-proto': protocol } = request.headers;
    const secure = protocol === 'https' || this.publicUrl?.origin === `https://${host}`;
    const options = { httpOnly: true, sameSite: 'lax', path: '/', secure } as const;
    // Other tabs may be using the link that this one replaces. Its own cookie ends with the browser's session.
    const inUse = new Set([credential, this.openedLast(request) ?? credential]);
    response.writeHead(302, {
      // A browser would read a leading `//` as another host.
      location: url.pathname.replace(/^\/+/, '/') + url.search,
      'set-cookie': [
        serialize(cookieName(request), cookieValue(credential), {
          ...options,
          maxAge: COOKIE_SECONDS,
        }),
        ...[...inUse].map((each) =>
          serialize(ownCookieName(request, each), cookieValue(each), options),
        ),
      ],
    });
    response.end();
  }

  private openedLast(request: IncomingMessage) {
    const cookie = parse(request.headers.cookie ?? '')[cookieName(request)] ?? '';
    return this.credentials().find((each) => same(cookieValue(each), cookie));
  }

  private held(request: IncomingMessage): Credential[] {
    const cookies = parse(request.headers.cookie ?? '');
    return this.credentials().filter((each) =>
      [cookieName(request), ownCookieName(request, each)].some((name) =>
        same(cookieValue(each), cookies[name] ?? ''),
      ),
    );
  }

  private withToken(token = '') {
    return this.credentials().find((each) => same(each.token, token));
  }
}

/** "View as fork". Only the owner may ask for it, and it can only narrow what they see. */
export function principalFor({ principal }: Credential, { searchParams }: URL): Principal {
  if (principal.kind !== 'owner' || !searchParams.has('as')) return principal;
  if (searchParams.get('as') !== 'fork') {
    throw new Refusal('invalid', say('web.preview-invalid'));
  }
  const previewTier = searchParams.get('tier') || undefined;
  return { kind: 'fork', name: PREVIEW_NAME, previewTier, readOnly: principal.readOnly };
}
