import { DAY } from '@/lib/base/time';
import type { Text, Translatable } from '@/lib/contract/message';
import type { BrainNotification } from '@/lib/contract/views/notifications';

export const NEWS_LIFETIME = 7 * DAY;

/** The most notices that one feature gives. Its panel has the rest. */
export const MOST_NOTICES = 100;

/** Something that a feature has to tell a person. The bell and the briefing collect these. */
export interface Notice extends Pick<
  Translatable<BrainNotification>,
  'id' | 'kind' | 'text' | 'link' | 'awaits'
> {
  time: number | undefined;
  /** For a briefing, which is stored in the brain, where `text` quotes a command or a project. */
  storedText?: Text;
  /**
   * What a burst of its like is called, and the page that shows them all, since following it marks
   * them all read. Without such a page, each stands alone.
   */
  burst?: { label: Text; link: string };
}

export function pageLink(page: string, name: string, id: string): string {
  return `${page}?${name}=${encodeURIComponent(id)}`;
}
