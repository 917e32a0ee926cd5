import type { OpenDecision } from '@/lib/access/notice';
import { overwrittenFor } from '@/lib/access/records/seen-overwritten';
import type { Reader } from '@/lib/access/viewer';
import { say } from '@/lib/contract/message';
import { isPrivate } from '@/lib/features/journal/changes';

export function lostEdits(reader: Reader): OpenDecision[] {
  return overwrittenFor(reader).map(({ path, deleted, changes }) => {
    const named = deleted
      ? say('history.deleted-with-edits', { path })
      : say('history.overwritten-notice', { path });
    const storedTitle = isPrivate(reader.brain, [path])
      ? say('inbox.private-edit-overwritten')
      : named;
    const last = changes.at(-1);
    return {
      id: `overwritten:${last?.id}:${path}`,
      kind: 'overwritten',
      title: reader.viewer.principal.viaTelegram ? storedTitle : named,
      storedTitle,
      subject: path,
      detail: last?.summary,
      link: '/history',
      time: last && Date.parse(last.at),
    };
  });
}
