import { maskText } from '@/lib/base/secrets/mask';
import type { BrainFile } from '@/lib/brain/brain';
import { Refusal } from '@/lib/contract/errors';
import { LARGEST_IMAGE } from '@/lib/contract/images';
import { say } from '@/lib/contract/message';
import type { FileView } from '@/lib/contract/views/files';

/** How each type of image starts. A name proves nothing, and text must not leave unmasked. */
const SIGNATURES = {
  'image/png': /^\x89PNG\r\n/,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/gif': /^GIF8[79]a/,
  'image/webp': /^RIFF[^]{4}WEBP/,
  'image/avif': /^[^]{4}ftypavi[fs]/,
  'image/bmp': /^BM[^]{4}\0{4}/,
};

export function imageOf(file: BrainFile, withBytes: boolean): FileView['image'] {
  const { path } = file;
  const answer = (type: string, bytes: Buffer) => ({
    type,
    hex: withBytes ? bytes.toString('hex') : undefined,
  });
  if (/\.svg$/i.test(path))
    return file.problem ? undefined : answer('image/svg+xml', Buffer.from(maskText(file.text)));
  if (!file.readBytes) return undefined;
  if (file.bytes > LARGEST_IMAGE) {
    const limit = LARGEST_IMAGE / 1024 / 1024;
    throw new Refusal('too_large', say('notes.image-too-large', { path, limit }));
  }
  const bytes = file.readBytes();
  const opening = bytes.toString('latin1', 0, 12);
  const [type] = Object.entries(SIGNATURES).find(([, start]) => start.test(opening)) ?? [];
  return type ? answer(type, bytes) : undefined;
}
