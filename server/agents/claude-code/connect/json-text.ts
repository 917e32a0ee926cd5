import { findNodeAtLocation, parseTree, type JSONPath, type Node } from 'jsonc-parser';

/**
 * JSON that is edited by splicing its text, so that `remove` undoes `add` to the byte. The parser's
 * own `modify` lays out the neighbours of an edit anew.
 */
export class JsonText {
  constructor(public text: string) {}

  get(path: JSONPath): unknown {
    const node = this.nodeAt(path);
    return node && JSON.parse(this.text.slice(node.offset, node.offset + node.length));
  }

  /** Adds a last member to the object at `path`, or with no name a last item to the array there. */
  add(path: JSONPath, value: unknown, name?: string): void {
    const parent = this.nodeAt(path);
    if (!parent) throw new Error(`There is no ${path.join('.')} to add to.`);
    const [inner, outer] = [this.newLine(path.length + 1), this.newLine(path.length)];
    const label = name === undefined ? '' : `${JSON.stringify(name)}: `;
    const member = inner + label + JSON.stringify(value, null, this.indent).replaceAll('\n', inner);
    const last = parent.children?.at(-1);
    const at = last ? endOf(last) : parent.offset + 1;
    this.splice(at, at, last ? `,${member}` : member + outer);
  }

  remove(path: JSONPath): void {
    const value = this.nodeAt(path);
    const node = value?.parent?.type === 'property' ? value.parent : value;
    if (!node?.parent?.children) return;
    const { children, offset } = node.parent;
    const index = children.indexOf(node);
    const [before, after] = [children[index - 1], children[index + 1]];
    if (before) return this.splice(endOf(before), endOf(node));
    if (after) return this.splice(node.offset, after.offset);
    const outer = this.newLine(path.length - 1);
    this.splice(
      offset + 1,
      endOf(node) + (this.text.startsWith(outer, endOf(node)) ? outer.length : 0),
    );
  }

  /** That of the first member, which no edit of ours changes. */
  private get indent(): string {
    return /^\s*\{\r?\n([ \t]+)"/.exec(this.text)?.[1] ?? '  ';
  }

  private newLine(depth: number): string {
    return (this.text.includes('\r\n') ? '\r\n' : '\n') + this.indent.repeat(depth);
  }

  private nodeAt(path: JSONPath): Node | undefined {
    const root = parseTree(this.text.replace(/^\uFEFF/, ' '));
    return root && findNodeAtLocation(root, path);
  }

  private splice(from: number, to: number, text = ''): void {
    this.text = this.text.slice(0, from) + text + this.text.slice(to);
  }
}

const endOf = ({ offset, length }: Node) => offset + length;
