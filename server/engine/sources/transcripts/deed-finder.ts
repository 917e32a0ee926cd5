import { LRUCache } from 'lru-cache';
import { parseJson } from '@/lib/base/json/parse';
import type { DeedQuery, Span } from '@/lib/brain/live';
import { startOf } from '@/lib/brain/rules/breaks';
import { commandKey, deedsSchema, matcherOfDeeds, widen } from '@/lib/brain/rules/deeds';
import type { Table } from '@/server/store/database';

const KEPT_QUERIES = 500;
const ROWS_AT_ONCE = 500;

/** Which sessions did a thing. Each answer is kept, and only the sessions stored since are read for the next. */
export class DeedFinder {
  private readonly answers = new LRUCache<string, { upTo: number; found: Map<string, Span> }>({
    max: KEPT_QUERIES,
  });

  constructor(
    private readonly sessions: Table,
    private readonly folder: string,
  ) {}

  find(query: DeedQuery): ReadonlyMap<string, Span> {
    const key = `${query.kind} ${query.like}`;
    const answer = this.answers.get(key) ?? { upTo: 0, found: new Map<string, Span>() };
    this.answers.set(key, answer);
    const matches = matcherOfDeeds(query);
    for (let rows; (rows = this.after(answer.upTo, query)).length > 0;) {
      for (const { revision, id, json } of rows) {
        const spans = deedsSchema.shape[query.kind].safeParse(parseJson(json ?? '{}')).data;
        const done = Object.entries(spans ?? {}).flatMap(([name, span]) =>
          matches(name) ? [span] : [],
        );
        if (done.length > 0) answer.found.set(id, done.reduce(widen));
        else answer.found.delete(id);
        answer.upTo = revision;
      }
    }
    return answer.found;
  }

  private after(revision: number, { kind, like }: DeedQuery) {
    // Most sessions never ran the command, which SQLite sees without parsing anything.
    const needle =
      kind === 'commands' ? JSON.stringify(commandKey(startOf(like))).slice(0, -1) : '';
    const sql = `SELECT revision, id, iif(instr(deeds, ?) AND json_valid(deeds), deeds -> ?, NULL) AS json
      FROM sessions WHERE revision > ? AND +folder = ? ORDER BY revision LIMIT ?`;
    type Row = { revision: number; id: string; json: string | null };
    return this.sessions.peek<Row>(sql, needle, `$.${kind}`, revision, this.folder, ROWS_AT_ONCE);
  }
}
