import { describe, expect, it } from 'vitest';
import type { Piece, SessionEntry } from '@/lib/contract/views/sessions';
import { applyDraft, savingsIn, withStep, type Step } from './draft';

const size = (tokens: number) => ({ tokens, bytes: tokens, lines: 1 });
const piece = (file: string, end: number): Piece => ({ file, start: 0, end, ...size(end) });

function entry(path: string, tokens: number, rest?: Partial<SessionEntry>): SessionEntry {
  const plain = { locked: false, missing: false, loaded: true, role: 'item' as const, flags: [] };
  return { path, fixed: false, piece: piece(path, tokens), ...size(tokens), ...plain, ...rest };
}

const base = {
  contextWindow: 1000,
  loadedLayers: ['L0', 'L1', 'L2'],
  total: { ...size(160), percent: 16 },
  layers: {
    L0: [entry('CORTEX core', 100, { locked: true, piece: null })],
    L1: [entry('a.md', 30), entry('b.md', 20), entry('KERNEL.md', 50, size(0))],
    L1_pro: [entry('c.md', 40, { loaded: false, ...size(0) })],
    L2: [
      entry('p.md', 10, { role: 'template' }),
      entry('f.md', 5, { role: 'fallback', loaded: false, ...size(0) }),
    ],
  },
};

const add = (path: string, what: Piece, layer = 'L1'): Step => ({
  edit: { op: 'add', layer, path },
  piece: what,
});
const remove = (path: string, layer = 'L1'): Step => ({ edit: { op: 'remove', layer, path } });
const tokensAfter = (...steps: Step[]) => applyDraft(base, steps).total.tokens;

describe('a draft', () => {
  it('leaves shipped entries as they are, and keeps the owner’s after them', () => {
    const L1 = [entry('a.md', 30, { fixed: true }), entry('b.md', 20)];
    const L2 = [entry('f.md', 5, { role: 'fallback', fixed: true })];
    const { layers, skipped } = applyDraft({ ...base, layers: { L1, L2 } }, [
      remove('a.md'),
      { edit: { op: 'add', layer: 'L1', path: 'c.md', before: 'a.md' } },
      add('d.md', piece('d.md', 1), 'L2'),
    ]);
    expect(skipped).toEqual([remove('a.md')]);
    const paths = Object.values(layers)
      .flat()
      .map(({ path }) => path);
    expect(paths).toEqual(['a.md', 'b.md', 'c.md', 'f.md', 'd.md']);
  });

  it('counts an added file only in a layer that loads', () => {
    expect(applyDraft(base, [add('d.md', piece('d.md', 40))]).total.percent).toBe(20);
    expect(tokensAfter(add('d.md', piece('d.md', 40), 'L1_pro'))).toBe(160);
  });

  it('flags a section of a loaded file, and counts it once that file is removed', () => {
    const section = add('a.md#top', piece('a.md', 8));
    expect(applyDraft(base, [section]).layers.L1?.at(-1)).toMatchObject({
      tokens: 0,
      flags: [{ code: 'duplicate' }],
    });
    expect(tokensAfter(section, remove('a.md'))).toBe(138);
  });

  it('moves an entry above another, and loads it with its new layer', () => {
    const { layers, total } = applyDraft(base, [
      { edit: { op: 'move', layer: 'L1_pro', path: 'c.md', toLayer: 'L1', before: 'b.md' } },
    ]);
    expect(layers.L1?.map(({ path }) => path)).toEqual(['a.md', 'c.md', 'b.md', 'KERNEL.md']);
    expect(total.tokens).toBe(200);
  });

  it('weighs a replacement', () => {
    const edit = { op: 'replace', layer: 'L1', path: 'a.md', with: 'a.md#top' } as const;
    expect(tokensAfter({ edit, piece: piece('a.md', 8) })).toBe(138);
  });

  it('loads the fallback when the template goes', () => {
    expect(tokensAfter(remove('p.md', 'L2'))).toBe(155);
  });

  it('skips what no longer applies, and anything aimed at L0', () => {
    const steps = [remove('x.md'), add('a.md', piece('a.md', 30)), remove('CORTEX core', 'L0')];
    expect(applyDraft(base, steps)).toMatchObject({ skipped: steps, total: base.total });
  });

  it('offers the savings of the entries as it leaves them', () => {
    const summary = { anchor: 'summary', piece: piece('d.md', 8) };
    const added = (layer: string) => ({ ...add('d.md', piece('d.md', 40), layer), summary });
    const savings = (...steps: Step[]) => savingsIn(applyDraft(base, steps).layers);
    expect(savings(added('L1'))).toMatchObject([{ layer: 'L1', with: 'd.md#summary', tokens: 32 }]);
    expect(savings(added('L1_pro'))).toEqual([]);
    const edit = { op: 'move', layer: 'L1_pro', path: 'd.md', toLayer: 'L2' } as const;
    expect(savings(added('L1_pro'), { edit })).toMatchObject([{ layer: 'L2', tokens: 32 }]);
    expect(savings(add('a.md#top', piece('a.md', 8)))).toMatchObject([
      { path: 'a.md#top', with: null },
    ]);
  });

  it('is empty again when its edits cancel out', () => {
    expect(withStep(base, [add('d.md', piece('d.md', 1))], remove('d.md'))).toEqual([]);
  });
});
