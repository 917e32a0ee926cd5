import { MOST_NOTICES, pageLink, type Notice } from '@/lib/access/notice';
import type { Reader } from '@/lib/access/viewer';
import { uniqueBy } from '@/lib/base/lists';
import { say } from '@/lib/contract/message';
import { failuresFor } from './checks';

export function healthNotices(reader: Reader): Notice[] {
  const notices = failuresFor(reader)
    .slice(0, MOST_NOTICES)
    .map(({ id, code, path, message, acceptance }): Notice => ({
      // A count that moves does not make a failure new, but coming back after an acceptance does.
      id: `health:${path === undefined ? id : `${code}:${path}`}${acceptance ? `:${acceptance.at}` : ''}`,
      kind: 'health',
      text: path ? say('health.path-and-message', { path, message }) : message,
      link: pageLink('/health', 'code', code),
      time: undefined,
      burst: { label: say('health.health-failures'), link: '/health' },
    }));
  return uniqueBy(notices, (notice) => notice.id);
}
