import type { IncomingMessage, ServerResponse } from 'node:http';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import type { Principal } from '@/lib/contract/principal';
import type { ClientPool } from './client-pool';
import { baseHeaders } from './content-policy';
import { askedCatalogue } from './request-language';
import { requireMethod } from './respond';

/** An image of the brain, for an `<img>`. As a page, an SVG could run a script or show a false form. */
export async function handleImage(
  request: IncomingMessage,
  response: ServerResponse,
  path: string,
  principal: Principal,
  pool: ClientPool,
) {
  requireMethod(request, 'GET');
  if ((request.headers['sec-fetch-dest'] ?? 'image') !== 'image')
    throw new Refusal('forbidden', say('web.image-is-no-page'));
  if (!path) throw new Refusal('invalid', say('web.path-required'));
  const { client, release } = pool.acquire(principal, askedCatalogue(request));
  const { image } = await client.read('files/{path}', { path, image: 1 }).finally(release);
  if (!image?.hex) throw new Refusal('invalid', say('web.not-an-image', { path }));
  response.writeHead(200, {
    'content-type': image.type,
    // Over plain HTTP, a browser does not say what a request is for.
    'content-disposition': 'attachment',
    // In English: an HTTP header.
    'content-security-policy': `${baseHeaders['content-security-policy']}; sandbox`,
  });
  response.end(Buffer.from(image.hex, 'hex'));
}
