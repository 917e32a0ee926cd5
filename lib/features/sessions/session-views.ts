import { CORE_LABEL, withoutHidden } from '@/lib/access/names';
import { mayEdit, mayRead } from '@/lib/access/policy';
import type { ViewRequest } from '@/lib/access/view';
import type { Viewer } from '@/lib/access/viewer';
import { sumSizes } from '@/lib/base/text/count-once';
import type { Brain } from '@/lib/brain/brain';
import { filesIn, syntaxDiagnostics, warning } from '@/lib/brain/documents';
import { manifestFolder, type Session } from '@/lib/brain/manifests';
import { MARKDOWN_FILE, stem } from '@/lib/brain/paths';
import { reaches, unlocks } from '@/lib/brain/tiers';
import { limits } from '@/lib/contract/limits';
import type { SessionEntry, Sessions, SessionView } from '@/lib/contract/views/sessions';
import { isTemplate } from './edit-manifest';
import { layerLoads, resolveSession, type ResolvedEntry, type Simulation } from './resolve';
import { savingsOf } from './savings';
import { footprintSettingsOf, thresholdOf } from './threshold';
import { isFolded, simulationOf, visibleSession, visibleSessions } from './visibility';

function entryView(resolved: ResolvedEntry): SessionEntry {
  const { entry, size, piece, missing, wanted, flags } = resolved;
  const role = entry.fallback ? 'fallback' : isTemplate(entry) ? 'template' : 'item';
  return {
    path: entry.text,
    ...size,
    locked: false,
    missing,
    loaded: wanted && !missing,
    piece,
    role,
    flags,
  };
}

function excessEntries({ entries, file }: Session) {
  const firstIgnored = entries[limits.manifestEntries];
  const message = `The entries pass the limit of ${limits.manifestEntries.toLocaleString('en')}, so the rest are not loaded. Split the session.`;
  return firstIgnored ? [warning('too_large', message, file.path, firstIgnored.line)] : [];
}

function describe(brain: Brain, viewer: Viewer, session: Session, simulation: Simulation) {
  const { layers, entries, total } = resolveSession(brain, session, simulation);
  const shown = entries.filter((entry) => !isFolded(brain, viewer, entry));
  const core: SessionEntry = {
    path: CORE_LABEL,
    ...sumSizes(entries.filter((entry) => isFolded(brain, viewer, entry)).map(({ size }) => size)),
    locked: true,
    missing: false,
    loaded: true,
    piece: null,
    role: 'item',
    flags: [],
  };
  const { id, file, tierRequired } = session;
  const { tier } = simulation;
  return {
    entries,
    shown,
    layers: layers.map((layer): [string, SessionEntry[]] => [
      layer,
      layer === 'L0' ? [core] : shown.filter(({ entry }) => entry.layer === layer).map(entryView),
    ]),
    diagnostics: [
      ...syntaxDiagnostics(file, session.document),
      ...excessEntries(session),
      ...shown.flatMap(({ entry, flags }) =>
        flags
          .filter(({ code }) => code !== 'placeholder')
          .map(({ code, message }) => warning(code, message, file.path, entry.line)),
      ),
    ],
    summary: {
      id,
      path: file.path,
      revision: file.revision,
      description: withoutHidden(brain, viewer, session.description),
      tierRequired: tierRequired ?? null,
      locked:
        !unlocks(brain, tier, 'sessions', id) ||
        (!!tierRequired && !reaches(brain, tier, tierRequired)),
      total,
      threshold: thresholdOf(brain, session),
    },
  };
}

function simulationView(brain: Brain, viewer: Viewer, { tier, project }: Simulation) {
  const projects = filesIn(brain, 'projets', MARKDOWN_FILE).filter(({ path }) =>
    mayRead(brain, viewer, path),
  );
  return {
    tier: tier ?? null,
    project: project ?? null,
    projects: projects.map(({ path }) => stem(path)).filter((name) => name !== 'README'),
    contextWindow: footprintSettingsOf(brain).contextWindow,
    editable: mayEdit(brain, viewer, `${manifestFolder(brain)}/session-new.yml`),
  };
}

export function sessionsView({ brain, viewer, query }: ViewRequest): Sessions {
  const simulation = simulationOf(brain, viewer, query.get('tier'), query.get('project'));
  const sessions = visibleSessions(brain, viewer).map((session) => {
    const { summary, layers, diagnostics } = describe(brain, viewer, session, simulation);
    const tokens = layers.map(([layer, entries]) => [layer, sumSizes(entries).tokens]);
    return { ...summary, layers: Object.fromEntries(tokens), problems: diagnostics.length };
  });
  return { ...simulationView(brain, viewer, simulation), sessions };
}

export function sessionView({ brain, viewer, id, query }: ViewRequest): SessionView {
  const session = visibleSession(brain, viewer, id);
  const simulation = simulationOf(brain, viewer, query.get('tier'), query.get('project'));
  const { summary, layers, diagnostics, entries, shown } = describe(
    brain,
    viewer,
    session,
    simulation,
  );
  return {
    ...summary,
    ...simulationView(brain, viewer, simulation),
    layers: Object.fromEntries(layers),
    loadedLayers: layers
      .map(([layer]) => layer)
      .filter((layer) => layerLoads(brain, layer, simulation.tier)),
    savings: savingsOf(
      brain,
      entries,
      shown.filter(({ path }) => mayRead(brain, viewer, path)),
    ),
    diagnostics,
  };
}
