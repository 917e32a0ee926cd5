export interface TableRow {
  cells: string[];
  line: number;
}

function cellsOf(line: string): string[] {
  return line
    .trim()
    .replace(/^\||(?<!\\)\|$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) => cell.replaceAll('\\|', '|').trim());
}

/** Each Markdown table as its rows, the header first. A blank line inside a table does not end it. */
export function parseTables(text: string): TableRow[][] {
  const tables: TableRow[][] = [];
  let rows: TableRow[] | undefined;
  for (const [index, line] of text.split('\n').entries()) {
    if (!line.includes('|')) {
      if (line.trim()) rows = undefined;
    } else if (/^[\s|:-]+$/.test(line)) {
      // The rule under a header: the row above it starts a table of its own.
      if (rows && rows.length > 1 && line.includes('-')) tables.push((rows = rows.splice(-1)));
    } else {
      if (!rows) tables.push((rows = []));
      rows.push({ cells: cellsOf(line), line: index + 1 });
    }
  }
  return tables;
}
