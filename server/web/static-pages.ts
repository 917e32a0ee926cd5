import { createHash } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import path from 'node:path';
import type { Duplex } from 'node:stream';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { lookup } from 'mrmime';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { pagePolicy } from './content-policy';
import { pageCatalogue } from './request-language';
import { requireMethod } from './respond';

/** What serves the interface to a caller who has logged in: the export, or Next in development. */
export interface Pages {
  handle(request: IncomingMessage, response: ServerResponse, url: URL): Promise<void>;
  upgrade?(request: IncomingMessage, socket: Duplex, head: Buffer): void;
}

interface Asset {
  body: Buffer;
  gzipped?: Buffer;
  headers: Record<string, string>;
}

function listFiles(root: string): Set<string> {
  try {
    const names = readdirSync(root, { recursive: true, encoding: 'utf8' });
    const files = names.filter((name) => statSync(path.join(root, name)).isFile());
    return new Set(files.map((name) => `/${name.replaceAll(path.sep, '/')}`));
  } catch {
    // In English: only the terminal shows it.
    throw new Refusal('unavailable', `The pages are missing from ${root}. Run "npm run build".`);
  }
}

async function loadAsset(root: string, name: string): Promise<Asset> {
  const body = await readFile(path.join(root, name));
  const type =
    lookup(name) ?? (name.endsWith('.ico') ? 'image/x-icon' : 'application/octet-stream');
  const isText = /^text\/|json$|xml$/.test(type);
  const isHashed = name.includes('/_next/static/');
  return {
    body,
    gzipped: isText ? await promisify(gzip)(body) : undefined,
    // In English: HTTP headers.
    headers: {
      'content-type': isText ? `${type}; charset=utf-8` : type,
      'cache-control': isHashed ? 'private, max-age=31536000, immutable' : 'private, no-cache',
      etag: `W/"${createHash('sha256').update(body).digest('base64url')}"`,
      vary: isHashed ? 'accept-encoding' : 'accept-encoding, accept-language, cookie',
      ...(type === 'text/html' && { 'content-security-policy': pagePolicy(body.toString()) }),
    },
  };
}

function decodePath(pathname: string): string {
  try {
    return decodeURIComponent(pathname).replace(/\/$/, '');
  } catch {
    throw new Refusal('invalid', say('web.bad-escape'));
  }
}

/** A request picks from the list made at start and never builds a path, so it cannot leave `root`. */
export function staticPages(root: string): Pages {
  const files = listFiles(root);
  const assets = new Map<string, Asset>();

  return {
    async handle(request, response, url) {
      requireMethod(request, 'GET', 'HEAD');
      const wanted = decodePath(url.pathname);
      const { language } = pageCatalogue(request);
      const first = (...names: string[]) =>
        [...names.map((each) => `/${language}${each}`), ...names].find((each) => files.has(each));
      const found = first(wanted, `${wanted}.html`, `${wanted}/index.html`);
      // The pages tell where they are by their exact path.
      if (found && wanted && url.pathname.endsWith('/'))
        return void response.writeHead(308, { location: encodeURI(wanted) + url.search }).end();
      const name = found ?? first('/404.html');
      if (!name) throw new Refusal('not_found', say('web.page-not-found'));

      const asset = assets.get(name) ?? (await loadAsset(root, name));
      assets.set(name, asset);
      if (found && request.headers['if-none-match'] === asset.headers.etag) {
        return void response.writeHead(304, asset.headers).end();
      }
      const gzipped = /\bgzip\b/.test(request.headers['accept-encoding'] ?? '') && asset.gzipped;
      const body = gzipped || asset.body;
      response.writeHead(found ? 200 : 404, {
        ...asset.headers,
        ...(gzipped && { 'content-encoding': 'gzip' }),
        'content-length': body.length,
      });
      response.end(body);
    },
  };
}
