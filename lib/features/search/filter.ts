import { DAY, iso, parseTime, startOfDay, timeProblem } from '@/lib/base/time';
import { Refusal } from '@/lib/contract/errors';
import { invalid } from '@/lib/contract/refusals';
import { searchResultSchema, type SearchResult } from '@/lib/contract/views/search';

/** A project or a time leaves only what was said, in sessions and in jobs. */
export interface Filter {
  kind?: SearchResult['kind'];
  project?: string;
  from?: number;
  /** The first moment that is left out. */
  to?: number;
}

type Given = Partial<Record<keyof Filter, string | null>>;

export const isForSaid = ({ project, from, to }: Filter) => (project ?? from ?? to) !== undefined;

/** A day counts whole, in the viewer's time zone. */
function boundOf(name: 'from' | 'to', text: string, timeZone: string | undefined): number {
  const problem = timeProblem(name, text);
  if (problem) throw new Refusal('invalid', problem);
  const isEnd = Number(name === 'to');
  const day = parseTime(`${text} 00:00`, 'utc');
  if (day === undefined) return (parseTime(text, 'local') ?? 0) + isEnd;
  return startOfDay(iso(day + isEnd * DAY).slice(0, 10), timeZone);
}

export function parseFilter(given: Given, timeZone?: string): Filter {
  const kinds = searchResultSchema.shape.kind.options;
  const kind = kinds.find((each) => each === given.kind);
  if (given.kind && !kind) throw invalid('search.kind-unknown', { kinds: kinds.join(', ') });
  const from = given.from ? boundOf('from', given.from, timeZone) : undefined;
  const to = given.to ? boundOf('to', given.to, timeZone) : undefined;
  if ((from ?? -Infinity) >= (to ?? Infinity)) throw invalid('search.dates-reversed');
  return { kind, project: given.project || undefined, from, to };
}
