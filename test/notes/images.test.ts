import { expect, it } from 'vitest';
import { LARGEST_IMAGE } from '@/lib/contract/images';
import { makeBrain } from '../brain';
import { serveBrain, tokenOf } from '../sturdy/served';

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
const png = (size) => Buffer.concat([SIGNATURE, Buffer.alloc(size - 8, '\0picture')]);
const KEY = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;

it('serves images behind the gate, and never as a page', async () => {
  const brain = makeBrain({
    'wiki/a.md': '![[plan #1.png]] ![[large.png|300]]',
    'wiki/plan #1.png': png(100),
    'wiki/large.png': png(LARGEST_IMAGE),
    'wiki/huge.png': png(LARGEST_IMAGE + 1),
    'wiki/false.png': `<html>${KEY}`,
    'wiki/drawing.svg': `<svg><text>${KEY}</text></svg>`,
    'progression/marks.png': png(100),
    'profil/kernel.png': png(100),
  });
  const server = await serveBrain(brain);
  const get = (who, path, headers = {}) =>
    fetch(`${server.url}/api/image?${new URLSearchParams({ path })}`, {
      headers: {
        ...(who && { authorization: `Bearer ${tokenOf(server.links[who])}` }),
        ...headers,
      },
    });
  const bytesOf = async (response) => Buffer.from(await response.arrayBuffer());

  const shown = await get('fork', 'wiki/plan #1.png');
  expect(await bytesOf(shown)).toEqual(png(100));
  expect(Object.fromEntries(shown.headers)).toMatchObject({
    'content-type': 'image/png',
    'content-disposition': 'attachment',
    'content-security-policy': expect.stringContaining('sandbox'),
  });
  const large = await bytesOf(await get('owner', 'wiki/large.png'));
  expect(large.equals(png(LARGEST_IMAGE))).toBe(true);
  expect(await server.view('files/wiki/large.png')).toMatchObject({
    image: { type: 'image/png' },
    editable: false,
    backlinks: [{ path: 'wiki/a.md' }],
  });
  expect(await (await get('owner', 'wiki/drawing.svg')).text()).toMatch(/<text>•••masked/);

  const refusals = [
    [401, undefined, 'wiki/large.png'],
    [403, 'owner', 'wiki/drawing.svg', { 'sec-fetch-dest': 'document' }],
    [404, 'owner', 'profil/kernel.png'],
    [413, 'owner', 'wiki/huge.png'],
    [400, 'owner', 'wiki/false.png'],
    [400, 'owner', 'wiki/a.md'],
  ];
  for (const [status, ...request] of refusals)
    expect((await get(...request)).status, request[1]).toBe(status);

  expect((await get('owner', 'progression/marks.png')).status).toBe(200);
  const [hidden, missing] = await Promise.all(
    ['marks', 'none'].map(async (name) => (await get('fork', `progression/${name}.png`)).json()),
  );
  expect(hidden).toEqual({ ...missing, code: 'not_found' });
});
