import { countOnce, NO_SIZE, percentOf, sumSizes } from '@/lib/base/footprint/count-once';
import { savingsOf, type Saving } from '@/lib/base/footprint/savings';
import { t } from '@/lib/client/words';
import type { ManifestEdit } from '@/lib/contract/actions/editing';
import type { Piece, SessionEntry, SessionView, Summary } from '@/lib/contract/views/sessions';

/** An edit, with what the meter must know of the entry that it brings in. */
export interface Step {
  edit: ManifestEdit;
  piece?: Piece | null;
  summary?: Summary | null;
  notInTier?: boolean;
}

export interface Draft {
  /** The revision that the steps were made on. */
  revision: string;
  steps: Step[];
}

export interface DraftEntry extends SessionEntry {
  change?: 'added' | 'moved' | 'replaced';
  /** Its bytes are in the locked block, whose pieces the browser does not get. */
  inCore?: boolean;
}

export type Layers = Record<string, DraftEntry[]>;
type Base = Pick<SessionView, 'layers' | 'loadedLayers' | 'total' | 'contextWindow'>;

export interface Outcome {
  layers: Layers;
  total: SessionView['total'];
  applied: Step[];
  /** Steps whose entry is gone, or is there already. */
  skipped: Step[];
}

const loadedPiece = (entry: DraftEntry) => (entry.loaded && !entry.inCore ? entry.piece : null);

function mapWithSizes(
  layers: Layers,
  map: (entry: DraftEntry, size: typeof NO_SIZE) => DraftEntry,
) {
  const sizes = countOnce(Object.values(layers).flat().map(loadedPiece)).values();
  return Object.fromEntries(
    Object.entries(layers).map(([name, entries]) => [
      name,
      entries.map((entry) => map(entry, sizes.next().value ?? NO_SIZE)),
    ]),
  );
}

function newEntry(path: string, step: Step, loaded: boolean): DraftEntry {
  const flags: DraftEntry['flags'] = step.notInTier
    ? [{ code: 'agent_not_in_tier', message: t('sessions.flag-agent-locked') }]
    : [];
  const piece = step.piece ?? null;
  const plain = { locked: false, missing: false, role: 'item', fixed: false } as const;
  return { ...NO_SIZE, ...plain, path, piece, summary: step.summary, loaded, flags };
}

/** An entry that has a place of its own in its layer, and may be given another. */
export const isMovable = ({ role, fixed }: DraftEntry) => role === 'item' && !fixed;

/** A complement loads after its manifest, so nothing goes above a fixed entry. */
function insert(entries: DraftEntry[], entry: DraftEntry, before: string | undefined) {
  const above = entries.findIndex((other) => isMovable(other) && other.path === before);
  const end = entries.findLastIndex((other) => other.fixed || other.role !== 'fallback') + 1;
  return entries.toSpliced(above < 0 ? end : above, 0, entry);
}

const holds = (entries: DraftEntry[], path: string) => entries.some((entry) => entry.path === path);

/** Null when the step does not apply. */
function applyStep(layers: Layers, step: Step, loadedLayers: string[]): Layers | null {
  const { edit } = step;
  const entries = layers[edit.layer];
  if (!entries || edit.layer === 'L0') return null;
  const loads = loadedLayers.includes(edit.layer);

  if (edit.op === 'add') {
    if (holds(entries, edit.path)) return null;
    const added: DraftEntry = { ...newEntry(edit.path, step, loads), change: 'added' };
    return { ...layers, [edit.layer]: insert(entries, added, edit.before) };
  }

  const index = entries.findIndex((entry) => !entry.fixed && entry.path === edit.path);
  const entry = entries[index];
  if (!entry) return null;
  const rest = entries.toSpliced(index, 1);

  if (edit.op === 'remove') {
    const freesFallback = entry.role === 'template' && loads;
    const kept = rest.map((other) =>
      freesFallback && other.role === 'fallback' ? { ...other, loaded: true } : other,
    );
    return { ...layers, [edit.layer]: kept };
  }
  if (edit.op === 'replace') {
    if (holds(entries, edit.with)) return null;
    const fresh = newEntry(edit.with, step, entry.loaded);
    const flags = entry.flags.filter((flag) => flag.code === 'agent_not_in_tier');
    const replaced: DraftEntry = { ...fresh, flags, role: entry.role, change: 'replaced' };
    return { ...layers, [edit.layer]: entries.with(index, replaced) };
  }

  const stays = edit.toLayer === edit.layer;
  const target = stays ? rest : layers[edit.toLayer];
  if (!target || edit.toLayer === 'L0' || entry.role !== 'item') return null;
  if (edit.before === edit.path || (!stays && holds(target, edit.path))) return null;
  const loaded = stays ? entry.loaded : loadedLayers.includes(edit.toLayer);
  const moved = insert(target, { ...entry, loaded, change: entry.change ?? 'moved' }, edit.before);
  if (stays && moved[index]?.path === entry.path) return null;
  return { ...layers, [edit.layer]: rest, [edit.toLayer]: moved };
}

function resized(entry: DraftEntry, size: typeof NO_SIZE): DraftEntry {
  if (entry.locked) return entry;
  if (entry.inCore) return { ...entry, ...NO_SIZE };
  const flags = entry.flags.filter((flag) => flag.code !== 'duplicate');
  if (entry.loaded && entry.piece && size.bytes < entry.piece.bytes) {
    flags.push({
      code: 'duplicate',
      message: size.bytes > 0 ? t('sessions.flag-overlap-hint') : t('sessions.flag-duplicate-hint'),
    });
  }
  return { ...entry, ...size, flags };
}

/** The manifest as it would be after the steps, weighed as the engine will weigh it. */
export function applyDraft(base: Base, steps: readonly Step[]): Outcome {
  let layers = mapWithSizes(base.layers, (entry, size) =>
    size.bytes > 0 && entry.bytes === 0 ? { ...entry, inCore: true } : entry,
  );
  const applied: Step[] = [];
  const skipped: Step[] = [];
  for (const step of steps) {
    const next = applyStep(layers, step, base.loadedLayers);
    (next ? applied : skipped).push(step);
    layers = next ?? layers;
  }
  if (applied.length === 0) return { layers: base.layers, total: base.total, applied, skipped };

  layers = mapWithSizes(layers, resized);
  const size = sumSizes(Object.values(layers).flat());
  const total = { ...size, percent: percentOf(size.tokens, base.contextWindow) };
  return { layers, total, applied, skipped };
}

const listing = (layers: Layers) =>
  JSON.stringify(Object.values(layers).map((entries) => entries.map((entry) => entry.path)));

/** The steps with one more. None at all, if it brings the manifest back to where it began. */
export function withStep(base: Base, steps: Step[], step: Step): Step[] {
  const { layers, skipped } = applyDraft(base, [...steps, step]);
  if (skipped.includes(step)) return steps;
  return listing(layers) === listing(base.layers) ? [] : [...steps, step];
}

export function savingsIn(layers: Layers): Saving[] {
  return savingsOf(
    Object.entries(layers).flatMap(([layer, entries]) =>
      entries.map((entry) => ({ ...entry, layer })),
    ),
    ({ fixed }) => !fixed,
  );
}

export function describeEdit(edit: ManifestEdit): string {
  switch (edit.op) {
    case 'add':
      return t('sessions.edit-add', { path: edit.path, layer: edit.layer });
    case 'remove':
      return t('sessions.edit-remove', { path: edit.path, layer: edit.layer });
    case 'replace':
      return t('sessions.edit-replace', { path: edit.path, with: edit.with });
    case 'move': {
      const { path, before, toLayer: layer } = edit;
      return before
        ? t('sessions.edit-move-above', { path, before, layer })
        : t('sessions.edit-move-to-end', { path, layer });
    }
  }
}
