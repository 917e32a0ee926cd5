import { parseTables } from '@/lib/base/markdown/tables';
import { slug } from '@/lib/base/text/spelling';

export const PATTERN_LOG = 'workspace/pattern-log.md';

/** In the order that a log with no header has them. */
const COLUMNS = {
  date: /^(date|jour|day)/,
  pattern: /^(pattern|motif)s?(?!-id)/,
  count: /^(occ?urr?ence|count|times|nb|nombre|freq)/,
  context: /^context/,
  action: /action|sugg/,
};

/** Columns are found by their French or English header, wherever they are. */
export function parsePatternLog(text: string) {
  return parseTables(text).flatMap((table) => {
    const headers = table[0]?.cells.map(slug) ?? [];
    const headless = /^\d{4}-\d\d/.test(headers[0] ?? '');
    const columns = Object.values(COLUMNS).map((name, index) =>
      headless ? index : headers.findIndex((header) => name.test(header)),
    );
    return table.slice(headless ? 0 : 1).flatMap(({ cells, line }) => {
      const [date = '', pattern = '', count = '', context = '', action = ''] = columns.map(
        (column) => cells[column],
      );
      const name = pattern.replace(/^(\*\*|`)(.*)\1$/, '$2');
      const times = Number(/\d{1,9}/.exec(count)?.[0] ?? 1);
      return slug(name) ? { date, pattern: name, count: times, context, action, line } : [];
    });
  });
}
