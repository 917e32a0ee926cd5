import { MOST_NOTICES, pageLink, type Notice } from '@/lib/access/notice';
import type { Reader } from '@/lib/access/viewer';
import { slug } from '@/lib/base/text/spelling';
import { failuresFor } from './checks';

export function healthNotices(reader: Reader): Notice[] {
  const notices = failuresFor(reader)
    .slice(0, MOST_NOTICES)
    .map(({ code, path, message }): Notice => ({
      // A count that moves does not make a failure new.
      id: `health:${code}:${path ?? slug(message.replace(/[\d,]/g, '')).slice(0, 60)}`,
      kind: 'health',
      text: path ? `${path}: ${message}` : message,
      link: pageLink('/health', 'code', code),
      awaits: false,
      time: undefined,
      burst: { label: 'health failures', link: '/health' },
    }));
  return [...new Map(notices.map((notice) => [notice.id, notice])).values()];
}
