import { slug } from '@/lib/base/text/spelling';
import { soulKinds, type SoulEntry } from '@/lib/contract/actions/learning';
import type { SoulView } from '@/lib/contract/views/learning';

const KINDS = [...soulKinds, 'QUESTION OUVERTE', 'RÉVISION'];
const IMPACT = /^\s*\*\*Impact[^*]*\*\*\s*:?/i;

/** The format that CORTEX's own agents write and read, French label included. */
export function writeEntry(
  date: string,
  { kind, context, description, impact }: SoulEntry,
): string {
  return `### ${date} — ${context}\n\n\`${kind}\`\n${description}\n**Impact sur l'âme :** ${impact}\n`;
}

/** Oldest first. One heading can hold several entries, each begun by its kind. */
export function parseJournal(text: string): SoulView['entries'] {
  const entries: SoulView['entries'] = [];
  let heading: { date: string; context: string } | undefined;
  let field: 'description' | 'impact' | undefined;

  for (const line of text.replace(/^```[^]*?^```/gm, '').split(/\r?\n/)) {
    const [, hashes, title = ''] = /^(#{1,3})\s+(.*)/.exec(line) ?? [];
    const [, label = '', rest = ''] =
      /^[\s-]*[`*[]{1,6}([^`*\]]{1,40})[`*\]]+[\s:—–-]*(.*)/.exec(line) ?? [];
    const kind = label && KINDS.find((name) => slug(name) === slug(label));
    const entry = entries.at(-1);
    if (hashes) {
      const [, date = '', context = ''] = /^(\d[\d/-]*)?[\s—–:-]*(.*)/.exec(title) ?? [];
      heading = hashes === '###' ? { date, context: context.trim() } : undefined;
      field = undefined;
    } else if (kind && heading) {
      entries.push({ kind, ...heading, description: rest.trim(), impact: '' });
      field = 'description';
    } else if (entry && field && !/^\s*-{3,}\s*$/.test(line)) {
      if (IMPACT.test(line)) field = 'impact';
      const more = line.replace(IMPACT, '').trim();
      entry[field] += entry[field] && more ? ` ${more}` : more;
    }
  }
  return entries;
}
