import { countBefore, groupBy, type LongList } from '@/lib/base/lists';
import type { Settled, Shelf, Summary } from '@/lib/brain/shelf';

const PAGE = 256;

/** All that is known of the records before a page is read. A place is an index in the order of ids. */
export interface Contents {
  firstIds: string[];
  newestFirst: number[];
  groups: [name: string, newestFirst: number[]][];
  survey?: unknown;
}

/** The index of the last item whose id is not after `id`, or -1. */
function lastUpTo<Item>(items: readonly Item[], id: string, idOf: (item: Item) => string): number {
  return countBefore(items.length, (at) => idOf(items[at] as Item) <= id) - 1;
}

/** Records in the order of their ids, cut into pages. A page is read when it is first needed. */
export class PagedRecords<T extends Summary> implements Settled<T> {
  readonly all: LongList<T>;
  readonly survey: unknown;
  private readonly groups: Map<string, number[]>;

  constructor(
    readonly contents: Contents,
    private readonly stored: (T[] | (() => T[]))[],
  ) {
    this.all = this.listOf(contents.newestFirst);
    this.survey = contents.survey;
    this.groups = new Map(contents.groups);
  }

  /** Records with one time stay in the order of their ids. */
  static of<T extends Summary>(shelf: Shelf<T>, records: Iterable<T>): PagedRecords<T> {
    const byId = [...records].sort((a, b) => (a.id < b.id ? -1 : 1));
    const at = (place: number) => byId[place] as T;
    const newestFirst = [...byId.keys()].sort((a, b) => shelf.timeOf(at(b)) - shelf.timeOf(at(a)));
    const pages = Array.from({ length: Math.ceil(byId.length / PAGE) }, (_, index) =>
      byId.slice(index * PAGE, (index + 1) * PAGE),
    );
    const { groupOf } = shelf;
    const contents = {
      firstIds: pages.map((_, index) => at(index * PAGE).id),
      newestFirst,
      groups: groupOf ? [...groupBy(newestFirst, (place) => groupOf(at(place)))] : [],
      survey: shelf.survey?.(newestFirst.map(at)),
    };
    return new PagedRecords(contents, pages);
  }

  get(id: string): T | undefined {
    const page = this.page(lastUpTo(this.contents.firstIds, id, (first) => first));
    const record = page[lastUpTo(page, id, (each) => each.id)];
    return record?.id === id ? record : undefined;
  }

  group(name: string): LongList<T> {
    return this.listOf(this.groups.get(name) ?? []);
  }

  pages(): T[][] {
    return this.stored.map((_, index) => this.page(index));
  }

  private page(index: number): T[] {
    const page = this.stored[index] ?? [];
    return Array.isArray(page) ? page : (this.stored[index] = page());
  }

  private listOf(places: number[]): LongList<T> {
    const at = (place: number) => this.page(Math.floor(place / PAGE))[place % PAGE] as T;
    return {
      length: places.length,
      slice: (from, to) => places.slice(from, to).map(at),
      *[Symbol.iterator]() {
        for (const place of places) yield at(place);
      },
    };
  }
}
