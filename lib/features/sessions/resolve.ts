import { countOnce, percentOf, sumSizes } from '@/lib/base/footprint/count-once';
import { findSection, type Section } from '@/lib/base/markdown/markdown';
import { byteLength, countLines } from '@/lib/base/text/lines';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { perFile } from '@/lib/brain/derive';
import { sectionsOf } from '@/lib/brain/documents';
import { withProject, type ManifestEntry } from '@/lib/brain/manifest';
import type { Session } from '@/lib/brain/manifests';
import { normalizePath, splitPointer, stem } from '@/lib/brain/paths';
import { generationOf, reaches, unlocks } from '@/lib/brain/public-facts';
import { agentAt } from '@/lib/brain/roster';
import { isRulesEntry } from '@/lib/brain/rules/places';
import { tiersOf } from '@/lib/brain/tiers';
import type { Size } from '@/lib/contract/common';
import { limits } from '@/lib/contract/limits';
import { say, type Text, type Translatable } from '@/lib/contract/message';
import type { Piece, SessionEntry } from '@/lib/contract/views/sessions';
import { footprintSettingsOf } from './threshold';

export interface Simulation {
  tier: string | undefined;
  project: string | undefined;
  /** In tokens. Without it, the brain's setting or the default. */
  window?: number;
}

export interface ResolvedEntry {
  entry: ManifestEntry;
  /** With placeholders filled, as far as they can be. */
  path: string;
  file: BrainFile | undefined;
  piece: Piece | null;
  /** This boot asks for it, whether or not it exists. */
  wanted: boolean;
  missing: boolean;
  /** What it adds to the entries before it. */
  size: Size;
  flags: Translatable<SessionEntry['flags']>;
}

/** For a file whose text is not read: a secret, or one past the size limit. */
const BYTES_PER_TOKEN = 3;

const piecesOf = perFile(() => new Map<number, Piece>());

export function pieceOf(brain: Brain, file: BrainFile, section?: Section): Piece {
  const known = piecesOf(file).get(section?.start ?? -1);
  if (known) return known;
  const text = section ? file.text.slice(section.start, section.end) : file.text;
  const piece = {
    file: file.realPath,
    start: section?.start ?? -1,
    end: section?.end ?? file.text.length,
    bytes: section ? byteLength(text) : file.bytes,
    lines: countLines(text),
    tokens: file.problem ? Math.round(file.bytes / BYTES_PER_TOKEN) : brain.countTokens(text),
  };
  piecesOf(file).set(piece.start, piece);
  return piece;
}

export function layerLoads(brain: Brain, layer: string, tier: string | undefined): boolean {
  return !layer.startsWith('L1_') || reaches(brain, tier, layer.slice('L1_'.length));
}

/** In loading order, with a layer for each tier above the lowest whether the file has it or not. */
export function layersOf(brain: Brain, session: Session): string[] {
  const [lowest, ...higher] = tiersOf(brain).map(({ id }) => `L1_${id}`);
  const own = [...session.layers.keys()].filter((layer) => layer.startsWith('L1_'));
  return [
    ...new Set(['L0', 'L1', ...own.filter((layer) => layer === lowest), ...higher, ...own, 'L2']),
  ];
}

export function agentNotInTier(brain: Brain, path: string, tier: string | undefined): boolean {
  const agent = agentAt(brain, path);
  return !!agent && !unlocks(brain, tier, 'agents', agent.id);
}

function resolveEntry(brain: Brain, entry: ManifestEntry, { tier, project }: Simulation) {
  const filled = withProject(entry.text, project);
  const pointer = splitPointer(filled);
  const path = normalizePath(pointer.path) ?? pointer.path;
  const unfilled = /\{[^{}]*\}|<[^<>]*>/.exec(filled)?.[0];
  const file = unfilled ? undefined : brain.file(path);
  const section =
    file && pointer.anchor ? findSection(sectionsOf(file), pointer.anchor) : undefined;
  const piece = file && (section || !pointer.anchor) ? pieceOf(brain, file, section) : null;
  const awaited =
    (!file && generationOf(brain).optionalEntries.includes(path)) ||
    (!piece && isRulesEntry(brain, path, pointer.anchor));
  const wanted = !unfilled && !awaited && layerLoads(brain, entry.layer, tier);

  const flags: Translatable<SessionEntry['flags']> = [];
  const flag = (code: SessionEntry['flags'][number]['code'], message: Text) =>
    flags.push({ code, message });
  if (unfilled) flag('placeholder', say('sessions.flag-placeholder-unfilled', { unfilled }));
  else if (awaited) flag('placeholder', say('sessions.flag-written-later'));
  else if (!file) flag('missing_file', say('sessions.file-missing', { path }));
  else if (!piece)
    flag('broken_anchor', say('sessions.anchor-missing', { path, anchor: pointer.anchor }));
  if (wanted && agentNotInTier(brain, path, tier))
    flag('agent_not_in_tier', say('sessions.entry-above-tier', { tier, path: stem(path) }));
  return { entry, path, file, piece, wanted, missing: !unfilled && !awaited && !piece, flags };
}

/** What a boot loads. The meter, the health checks and `brain_boot` all ask here. */
export function resolveSession(brain: Brain, session: Session, simulation: Simulation) {
  const layers = layersOf(brain, session);
  const withinLimit = session.entries.slice(0, limits.manifestEntries);
  const found = layers.flatMap((layer) =>
    withinLimit
      .filter((entry) => entry.layer === layer)
      .map((entry) => resolveEntry(brain, entry, simulation)),
  );
  const templateLoads = found.some(
    ({ entry, piece }) => piece && entry.holder[1]?.toLowerCase() === 'template',
  );
  for (const each of found) if (each.entry.fallback && templateLoads) each.wanted = false;

  const sizes = countOnce(found.map(({ wanted, piece }) => (wanted ? piece : null)));
  const entries = found.map((each, index): ResolvedEntry => {
    const size = sumSizes(sizes.slice(index, index + 1));
    if (each.wanted && each.piece && size.bytes < each.piece.bytes) {
      const message = say('sessions.already-loaded', { partly: size.bytes > 0 });
      each.flags.push({ code: 'duplicate', message });
    }
    return { ...each, size };
  });
  const total = sumSizes(sizes);
  const window = simulation.window ?? footprintSettingsOf(brain).contextWindow;
  const percent = percentOf(total.tokens, window);
  return { layers, entries, total: { ...total, percent } };
}
