import { splitLines, truncate } from '@/lib/base/text/lines';
import { keyword, meantBy } from '@/lib/base/text/slips';
import { isoOrNull, parseTime } from '@/lib/base/time';
import { derive } from '@/lib/brain/derive';
import type { LiveState } from '@/lib/contract/views/claims';

const PATH = 'workspace/live-states.md';
const KEYS = ['sess_id', 'project', 'doing', 'status', 'needs', 'blocking', 'updated'];
const LONGEST_VALUE = 300;

/** `key : value`, also as a list item, a heading or a quotation, and with the key in bold or in backticks. */
const FIELD = /^[\s>#*_`+-]*(\p{L}[\p{L}_ -]{1,20}?)[\s*_`]*:[*_]*(.*)$/u;
const ITEM = /^\s*[-*+]\s+(.+)$/;
const NOTHING = /^(none|null|aucune?|rien|n_a|)$/;
const STATUSES: [RegExp, LiveState['status']][] = [
  [/^(blocked|bloquee?)(_|$)/, 'blocked'],
  [/^(closed|done|fermee?|terminee?)(_|$)/, 'closed'],
];

type Block = Map<string, string>;

function blocksIn(text: string): Block[] {
  const blocks: Block[] = [];
  let last: string | undefined;
  for (const line of splitLines(text)) {
    const [, written, value = ''] = FIELD.exec(truncate(line.trimEnd(), 2 * LONGEST_VALUE)) ?? [];
    const key = written && meantBy(written, KEYS);
    if (key === 'sess_id') blocks.push(new Map());
    const block = blocks.at(-1);
    const item = last === 'blocking' && !written && ITEM.exec(line.trimEnd())?.[1];
    if (item) block?.set('blocking', `${block.get('blocking')}, ${item}`);
    else last = key;
    if (key && !block?.has(key)) block?.set(key, value);
  }
  return blocks;
}

function plain(value = ''): string | null {
  const text = value.trim().replace(/^["'“«`]+\s*|\s*["'”»`]+$/g, '');
  return NOTHING.test(keyword(text)) ? null : truncate(text, LONGEST_VALUE);
}

function stateOf(block: Block): LiveState[] {
  const id = plain(block.get('sess_id'));
  // `<sess-id>` is the pattern that a file shows at its top.
  if (!id || id.startsWith('<')) return [];
  const status = keyword(block.get('status'));
  return [
    {
      id,
      project: plain(block.get('project')),
      doing: plain(block.get('doing')),
      status: STATUSES.find(([words]) => words.test(status))?.[1] ?? 'progressing',
      needs: plain(block.get('needs')),
      blocking: (block.get('blocking') ?? '').split(/[\s,;[\]]+/).flatMap((id) => plain(id) ?? []),
      updatedAt: isoOrNull(parseTime(plain(block.get('updated')) ?? undefined, 'local')),
    },
  ];
}

/** What each session says of itself, by claim id. Of two blocks for one session, the later counts. */
export const liveStatesOf = derive((brain) => {
  const states = blocksIn(brain.file(PATH)?.text ?? '').flatMap(stateOf);
  return new Map(states.map((state) => [state.id, state]));
});
