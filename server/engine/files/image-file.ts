import { readFileSync } from 'node:fs';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { withoutLinks } from '@/server/system/paths';
import { DiskFile } from './disk-file';

export class ImageFile extends DiskFile {
  private readonly absolute: string;

  constructor(...file: ConstructorParameters<typeof DiskFile>) {
    super(...file);
    this.absolute = `${file[0]}/${this.realPath}`;
  }

  readBytes(): Buffer {
    const { absolute, path } = this;
    // It may have become a link since the policy judged it.
    if (withoutLinks(absolute) !== absolute)
      throw new Refusal('unavailable', say('engine.changed-during-read', { path }));
    return readFileSync(absolute);
  }
}
