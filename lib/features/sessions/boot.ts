import { z } from 'zod';
import type { View } from '@/lib/access/feature';
import { seenDiagnostics } from '@/lib/access/seen-diagnostics';
import { checkNotSuspended } from '@/lib/access/suspensions';
import type { Reader, Viewer } from '@/lib/access/viewer';
import { covers } from '@/lib/base/footprint/count-once';
import type { Brain } from '@/lib/brain/brain';
import { lastColdStartOf } from '@/lib/brain/claims';
import { checkNotHalted, generationOf, posturesOf, unlocks } from '@/lib/brain/public-facts';
import { bootModes, type BootMode } from '@/lib/contract/actions/constitution';
import { say, type Text, type Translatable } from '@/lib/contract/message';
import { parseInput } from '@/lib/contract/parse';
import { NOTHING_FOUND } from '@/lib/contract/views/answers';
import type { Boot } from '@/lib/contract/views/health';
import type { Piece } from '@/lib/contract/views/sessions';
import { driftOf } from './drift';
import { seenLoad, simulationOf, visibleSessions } from './visibility';

const LAYERS_OF: Record<BootMode, RegExp> = {
  FULL: /^L/,
  'SEMI+': /^L[01]/,
  SEMI: /^L[01]$/,
  NO: /^L0$/,
};

export const bootRequestSchema = z.object({
  session: z
    .string()
    .optional()
    .describe('The manifest to boot. Default: explore in CORTEX 3, else navigate.'),
  project: z.string().optional().describe('Fills {project} in Layer 2.'),
  level: z
    .enum(bootModes)
    .default('FULL')
    .describe('The most to load: all, L0 and L1, base L1 alone, or L0 alone.'),
});

type BootRequest = z.infer<typeof bootRequestSchema>;

type Outcome = { layer: string; isFound: boolean };

/** The degradation matrix. With no other L1, now.md alone still makes a partial one. */
function modeReached(requested: BootMode, entries: Outcome[], hasNow: boolean): BootMode {
  const found = (layer: string) =>
    entries.filter((entry) => entry.isFound && entry.layer.startsWith(layer)).length;
  const asked = entries.filter(({ layer }) => layer.startsWith('L1')).length;
  if (requested === 'NO') return 'NO';
  if (found('L1') === 0) return requested !== 'SEMI' && hasNow ? 'SEMI' : 'NO';
  if (requested === 'SEMI' || found('L1') < asked) return 'SEMI';
  return requested === 'FULL' && found('L2') > 0 ? 'FULL' : 'SEMI+';
}

function causeOfDegrading(entries: Outcome[], hasProject: boolean): Text {
  const inL1 = entries.filter(({ layer }) => layer.startsWith('L1'));
  if (inL1.length === 0) return say('sessions.degraded-l1-empty');
  if (inL1.some(({ isFound }) => !isFound)) return say('sessions.degraded-l1-missing');
  return hasProject ? say('sessions.degraded-l2-empty') : say('sessions.degraded-no-project');
}

/** A piece's text without the sections of it that came earlier. */
function newText(brain: Brain, piece: Piece, earlier: Piece[]): string {
  if (earlier.some((other) => covers(other, piece))) return '';
  const text = brain.file(piece.file)?.text ?? '';
  let from = Math.max(0, piece.start);
  let kept = '';
  for (const { start, end } of earlier
    .filter((other) => covers(piece, other))
    .sort((a, b) => a.start - b.start)) {
    if (start >= from) kept += text.slice(from, start);
    from = Math.max(from, end);
  }
  return kept + text.slice(from, piece.end);
}

function warningsFor(brain: Brain, viewer: Viewer): Text[] {
  const warnings: Text[] = seenDiagnostics({ brain, viewer }, (whole) => driftOf(whole).drift).map(
    ({ message }) => say('sessions.drift', { message }),
  );
  if (lastColdStartOf(brain)?.coldStartPassed === false) {
    warnings.push(say('sessions.cold-start-failed'));
  }
  return warnings;
}

/** Boots on the footprint meter's own resolver. `parts` is the content, for those who may have it. */
export function boot(reader: Reader, { session: name, project, level }: BootRequest) {
  const { brain, viewer } = reader;
  checkNotHalted(brain);
  checkNotSuspended(brain, viewer);
  const { defaultSessions } = generationOf(brain);
  const sessions = visibleSessions(brain, viewer);
  const named = (id: string) => sessions.find((each) => each.id === id);
  const session = name
    ? named(name)
    : (defaultSessions.flatMap((id) => named(id) ?? [])[0] ?? sessions[0]);
  const simulation = simulationOf(brain, viewer, undefined, project);
  const { readable, outcomes, hasNow, ...sizes } = seenLoad(
    reader,
    session?.id,
    simulation,
    LAYERS_OF[level],
  );

  const warnings = warningsFor(brain, viewer);
  if (name && !session)
    warnings.push(say('sessions.boot-manifest-missing', { missing: NOTHING_FOUND }));
  if (session && !unlocks(brain, viewer.tier, 'sessions', session.id)) {
    warnings.push(
      say('sessions.boot-tier-excludes-session', { tier: viewer.tier, id: session.id }),
    );
  }

  const posture = posturesOf(brain).find(({ active }) => active);
  if (session && posture && posture.sessions !== '*' && !posture.sessions.includes(session.id)) {
    warnings.push(
      say('sessions.posture-excludes-session', { posture: posture.id, id: session.id }),
    );
  }

  const earlier: Piece[] = [];
  const parts = readable.flatMap(({ path, anchor, piece }) => {
    const title = anchor ? `${path}#${anchor}` : path;
    // In English: part of what a model loads.
    if (!piece || brain.file(path)?.problem)
      return [{ title, text: `${NOTHING_FOUND}: ${title} cannot be loaded.` }];
    const text = newText(brain, piece, earlier);
    earlier.push(piece);
    return text ? [{ title, text }] : [];
  });

  const mode = modeReached(level, outcomes, hasNow);
  const report: Translatable<Boot> = {
    requested: level,
    mode,
    degradedBecause:
      mode === level ? null : causeOfDegrading(outcomes, Boolean(simulation.project)),
    session: session?.id ?? null,
    tier: simulation.tier ?? null,
    project: simulation.project ?? null,
    warnings,
    ...sizes,
  };
  return { report, parts };
}

export const bootView: View<'boot'> = (request) => {
  const { query } = request;
  // A plus in a query string reads as a space.
  const level = query.get('level')?.replace(' ', '+');
  return boot(request, parseInput(bootRequestSchema, { ...Object.fromEntries(query), level }))
    .report;
};
