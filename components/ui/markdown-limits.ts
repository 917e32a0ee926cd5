const MAX_CHARACTERS = 300_000;
const MAX_DEPTH = 64;
/** The parser's work on a block can grow with the square of its marks: this is one block of 3,000. */
const MAX_WORK = 3000 ** 2;

const DEEP_LINE = /^(?:[ \t]*(?:>|[-*+][ \t]|\d+[.)][ \t])){40}|^[ \t]{200,}[-*+>\d]/m;
const WIDE_TABLE = /^(?:[^|\n]*\|){200}/m;
/** Emphasis and links never span a blank line, list items or the rows of a table. */
const BLOCK_START = /\n(?=[ \t]*(?:\r?\n|[-*+] +\S))|\n(?=\|)/;

/** Whether parsing could freeze the page or overflow the stack. It takes linear time to tell. */
export function isTooIntricate(text: string): boolean {
  if (text.length > MAX_CHARACTERS || DEEP_LINE.test(text) || WIDE_TABLE.test(text)) return true;
  const marks = text.split(BLOCK_START).map((block) => block.match(/[*_~`[\]<]/g)?.length ?? 0);
  return marks.reduce((work, count) => work + count ** 2, 0) > MAX_WORK;
}

interface Tree {
  type: string;
  children?: Tree[];
}

const isDeeperThan = (depth: number, { children = [] }: Tree): boolean =>
  depth < 0 || children.some((child) => isDeeperThan(depth - 1, child));

/** A remark plugin. Elements nested by the hundred can crash the tab when it lays them out. */
export const refuseDeepTrees = () => (tree: Tree) => {
  if (isDeeperThan(MAX_DEPTH, tree)) throw new Error('This Markdown is nested too deeply.');
};
