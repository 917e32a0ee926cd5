import { proseLines } from '@/lib/base/markdown/markdown';
import { slug } from '@/lib/base/text/spelling';
import { soulKinds, type SoulEntry } from '@/lib/contract/actions/learning';
import type { SoulView } from '@/lib/contract/views/learning';

const KINDS = [...soulKinds, 'QUESTION OUVERTE', 'RÉVISION'];
/** BYAN's own tool heads free text with `## Entree <date>`, and names no kind. */
const TOOL_HEADING = /^entr[ée]e\s+(?=\d)/i;
const NO_KIND = 'NOTE';
const RULE = /^\s*-{3,}\s*$/;
const IMPACT = /^\s*\*\*Impact[^*]*\*\*\s*:?/i;

/** The format that CORTEX's own agents write and read, French label included. */
export function writeEntry(
  date: string,
  { kind, context, description, impact }: SoulEntry,
): string {
  // In English: not translated, since CORTEX fixes this format.
  return `### ${date} — ${context}\n\n\`${kind}\`\n${description}\n**Impact sur l'âme :** ${impact}\n`;
}

/**
 * Oldest first. One heading can hold several entries, each begun by its kind. A rule ends an entry,
 * so that a footer is no part of one.
 */
export function parseJournal(text: string): SoulView['entries'] {
  const entries: SoulView['entries'] = [];
  let heading: { date: string; context: string } | undefined;
  /** The date of the tool's heading, for as long as the lines are under it. */
  let toolDate: string | undefined;
  let field: 'description' | 'impact' | undefined;

  const prose = new Map(proseLines(text).map((each) => [each.line, each]));
  for (const [index, line] of text.split(/\r?\n/).entries()) {
    const written = prose.get(index + 1);
    if (!written && !RULE.test(line)) continue;
    // A rule right below an entry ends it, and makes no heading of it.
    const { level = 0, title = '' } = (/^ *#/.test(line) && written?.heading) || {};
    const [, label = '', rest = ''] =
      /^[\s-]*[`*[]{1,6}([^`*\]]{1,40})[`*\]]+[\s:—–-]*(.*)/.exec(line) ?? [];
    const kind = label && KINDS.find((name) => slug(name) === slug(label));
    const entry = entries.at(-1);
    if (level > 0 && level <= 3) {
      const byTool = TOOL_HEADING.test(title);
      const [, date, context = ''] =
        /^(\d[\d/-]*)?[\s—–:-]*(.*)/.exec(title.replace(TOOL_HEADING, '')) ?? [];
      if (byTool || level !== 3) toolDate = byTool ? date : undefined;
      const headsEntries = byTool || level === 3;
      heading = headsEntries
        ? { date: date ?? toolDate ?? '', context: context.trim() }
        : undefined;
      field = undefined;
    } else if (RULE.test(line)) {
      field = toolDate = undefined;
    } else if (kind && heading) {
      entries.push({ kind, ...heading, description: rest.trim(), impact: '' });
      field = 'description';
    } else if (entry && field) {
      if (IMPACT.test(line)) field = 'impact';
      const more = line.replace(IMPACT, '').trim();
      entry[field] += entry[field] && more ? ` ${more}` : more;
    } else if (toolDate && heading && line.trim()) {
      entries.push({ kind: NO_KIND, ...heading, description: line.trim(), impact: '' });
      field = 'description';
    }
  }
  return entries;
}
