import { pageLink } from '@/lib/access/notice';
import type { Reader } from '@/lib/access/viewer';
import { parseFrontMatter } from '@/lib/base/markdown/markdown';
import { maskText } from '@/lib/base/secrets/mask';
import { truncate } from '@/lib/base/text/lines';
import { localDay } from '@/lib/base/text/time';
import { activeClaimsOf, unendedClaimsOf } from '@/lib/brain/claims';
import { focusFile } from '@/lib/brain/generation';
import type { Text } from '@/lib/contract/message';
import type { Briefing } from '@/lib/contract/views/briefings';
import { healthNotices } from '@/lib/features/health/notices';
import { overwrittenFor } from '@/lib/features/history/overwritten';
import { isPrivate } from '@/lib/features/journal/changes';
import { noteLink, type Entry, type Span } from '@/lib/features/journal/entry';
import { journalOf } from '@/lib/features/journal/journal';
import { proposalNotices } from '@/lib/features/learning/notices';
import { questionNotices } from '@/lib/features/workflows/notices';

const MOST_LINES = 12;
const TODAY = '/today';

/** When not all fit, the lines that say most about the work come first. */
const KINDS: Entry['kind'][] = ['claim', 'run', 'decision', 'handoff', 'todo', 'commit', 'change'];

interface Line {
  text: Text;
  link: string;
}

function section(title: string, lines: Line[], whenEmpty: Line): Briefing['sections'][number] {
  const shown = lines.length > 0 ? lines.slice(0, MOST_LINES) : [whenEmpty];
  const more = lines.length - MOST_LINES;
  if (more > 0) shown.push({ text: `And ${more} more.`, link: whenEmpty.link });
  return {
    title,
    lines: shown.map(({ text }) => truncate(maskText(String(text)), 300)),
    links: shown.map(({ link }) => link),
  };
}

function sentenceOf({ kind, status, text, detail, by }: Entry): string {
  if (kind === 'commit') return `Committed: ${text}`;
  if (kind === 'todo') return `Done: ${text}`;
  if (kind === 'handoff') return `Handoff: ${text}`;
  if (kind === 'decision') return `Decided: ${text}`;
  if (kind !== 'claim') return by ? `${text} (${by})` : text;
  if (status === 'opened') return `Claim opened: ${text}`;
  if (status === 'failed') return `Claim failed: ${text}`;
  return detail ? `Claim closed: ${text} (${detail})` : `Claim closed: ${text}`;
}

const dayLink = (at: number) => pageLink(TODAY, 'day', localDay(at));

/** A briefing is stored in the brain and sent on, so it counts private entries and quotes none. */
function happenings(reader: Reader, span: Span): Line[] {
  const entries = journalOf(reader, span);
  const sessions = entries.filter(({ kind, status }) => kind === 'session' && status !== 'example');
  const others = entries.filter(({ kind }) => kind !== 'session');
  const unquoted = others.filter((entry) => entry.private);
  const counted = ([latest, ...rest]: Entry[], one: string, many: string): Line[] =>
    latest ? [{ text: rest.length === 0 ? one : many, link: dayLink(latest.at) }] : [];
  return [
    ...counted(
      sessions,
      '1 session of Claude Code.',
      `${sessions.length} sessions of Claude Code.`,
    ),
    ...others
      .filter((entry) => !entry.private)
      .sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind))
      .map((entry) => ({ text: sentenceOf(entry), link: entry.link })),
    ...counted(
      unquoted,
      '1 more entry, which only the journal shows.',
      `${unquoted.length} more entries, which only the journal shows.`,
    ),
  ];
}

function awaited(reader: Reader): Line[] {
  const overwritten = overwrittenFor(reader)
    .filter(({ path }) => !isPrivate(reader.brain, [path]))
    .map(({ path }) => ({
      text: `A change outside Cosmos wiped out what was edited here in ${path}.`,
      link: '/history',
    }));
  return [...questionNotices(reader).reverse(), ...proposalNotices(reader), ...overwritten];
}

function focusLines({ brain }: Reader): Line[] {
  const file = focusFile(brain);
  if (!file) return [];
  return maskText(file.text.slice(parseFrontMatter(file.text).bodyStart))
    .split(/\n\s*\n|\n(?=[ \t]*(?:[-*]|\d+\.) )/)
    .filter((block) => !/^\s*(>|---)/.test(block))
    .map((block) =>
      block
        .replace(/^[ \t]*#.*|^[ \t]*([-*]|\d+\.) |\*\*|`/gm, '')
        .replace(/\s+/g, ' ')
        .trim(),
    )
    .filter(Boolean)
    .map((text) => ({ text, link: noteLink(file.path) }));
}

function troubles(reader: Reader): Line[] {
  const stale = unendedClaimsOf(reader.brain).length - activeClaimsOf(reader.brain).length;
  const text = stale === 1 ? '1 stale claim.' : `${stale} stale claims.`;
  return [...healthNotices(reader), ...(stale > 0 ? [{ text, link: '/state' }] : [])];
}

/** Built from facts alone, by the reader's own rights. */
export function sectionsFor(reader: Reader, span: Span): Briefing['sections'] {
  return [
    section('Since the last briefing', happenings(reader, span), {
      text: 'Nothing ran, and nothing was changed.',
      link: dayLink(span.to),
    }),
    section('Awaiting a decision', awaited(reader), { text: 'Nothing.', link: TODAY }),
    section('Focus', focusLines(reader), { text: 'None is set.', link: TODAY }),
    section('Health', troubles(reader), { text: 'No failure.', link: '/health' }),
  ];
}
