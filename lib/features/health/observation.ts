import type { Translatable } from '@/lib/contract/message';
import type { Finding } from '@/lib/contract/views/health';

/** A finding as its check reports it, with what tells it from the others and how bad it is. */
export interface Observation extends Translatable<Finding> {
  /** What it is about, such as a claim or a route. Without one, it is about the text of its line. */
  subject?: string;
  /** For a finding that can grow, such as a count of lines. */
  size?: number;
}
