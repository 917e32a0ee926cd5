import type { View } from '@/lib/access/feature';
import { CORE_LABEL } from '@/lib/access/names';
import { mayEdit } from '@/lib/access/policy';
import type { ViewRequest } from '@/lib/access/view';
import type { Reader, Viewer } from '@/lib/access/viewer';
import { sumSizes } from '@/lib/base/footprint/count-once';
import type { Brain } from '@/lib/brain/brain';
import { warning } from '@/lib/brain/documents';
import { isTemplate } from '@/lib/brain/edit-manifest';
import { manifestFolder, sessionsOf } from '@/lib/brain/manifests';
import { projectNamesOf } from '@/lib/brain/project-notes';
import { reaches, unlocks } from '@/lib/brain/public-facts';
import type { Translatable } from '@/lib/contract/message';
import type { SessionEntry, SessionView } from '@/lib/contract/views/sessions';
import { layerLoads, type Simulation } from './resolve';
import { FOOTPRINT_FILE } from './threshold';
import { mayCreate, seenSession, simulationOf, type SeenEntry } from './visibility';
import { windowFor } from './window';

function entryView(
  reader: Reader,
  resolved: SeenEntry,
  shipped: boolean,
): Translatable<SessionEntry> {
  const { entry, path, size, piece, summary, missing, wanted, flags } = resolved;
  const role = entry.fallback ? 'fallback' : isTemplate(entry) ? 'template' : 'item';
  return {
    path: entry.text,
    ...size,
    locked: false,
    missing,
    loaded: wanted && !missing,
    piece,
    summary,
    role,
    fixed: shipped && !entry.inComplement,
    flags: flags.map((flag) =>
      flag.code === 'missing_file' && mayCreate(reader, path) ? { ...flag, create: path } : flag,
    ),
  };
}

function describe(reader: Reader, id: string, simulation: Simulation) {
  const { brain } = reader;
  const session = seenSession(reader, id, simulation);
  const { summary, tierRequired, entries } = session;
  const { path, editPath, shipped } = summary;
  const core: Translatable<SessionEntry> = {
    path: CORE_LABEL,
    ...session.core,
    locked: true,
    missing: false,
    loaded: true,
    piece: null,
    role: 'item',
    fixed: true,
    flags: [],
  };
  const { tier } = simulation;
  const locked =
    !unlocks(brain, tier, 'sessions', id) ||
    (!!tierRequired && !reaches(brain, tier, tierRequired));
  return {
    savings: session.savings,
    layers: session.layers.map((layer): [string, Translatable<SessionEntry>[]] => [
      layer,
      layer === 'L0'
        ? [core]
        : entries
            .filter(({ entry }) => entry.layer === layer)
            .map((each) => entryView(reader, each, shipped)),
    ]),
    diagnostics: [
      ...session.diagnostics,
      ...entries.flatMap(({ entry, flags }) =>
        flags
          .filter(({ code }) => code !== 'placeholder')
          .map(({ code, message }) =>
            warning(code, message, entry.inComplement ? editPath : path, entry.line),
          ),
      ),
    ],
    summary: { id, ...summary, tierRequired: tierRequired ?? null, locked },
  };
}

function simulationView(brain: Brain, viewer: Viewer, { tier, project }: Simulation) {
  const window = windowFor({ brain, viewer });

  return {
    tier: tier ?? null,
    project: project ?? null,
    projects: projectNamesOf(brain).filter((name) => name !== 'README'),
    contextWindow: window.tokens,
    windowSource: window.source,
    editable: mayEdit(brain, viewer, `${manifestFolder(brain)}/session-new.yml`),
    canSetThreshold: mayEdit(brain, viewer, FOOTPRINT_FILE),
  };
}

export const sessionsView: View<'sessions'> = ({ brain, viewer, query }) => {
  const simulation = simulationOf(brain, viewer, query.get('tier'), query.get('project'));
  const sessions = [...sessionsOf(brain).keys()].map((id) => {
    const { summary, layers, diagnostics } = describe({ brain, viewer }, id, simulation);
    const tokens = layers.map(([layer, entries]) => [layer, sumSizes(entries).tokens]);
    return { ...summary, layers: Object.fromEntries(tokens), problems: diagnostics.length };
  });
  return { ...simulationView(brain, viewer, simulation), sessions };
};

export function sessionView({
  brain,
  viewer,
  id,
  query,
}: ViewRequest): Omit<Translatable<SessionView>, 'always'> {
  const simulation = simulationOf(brain, viewer, query.get('tier'), query.get('project'));
  const { summary, layers, diagnostics, savings } = describe({ brain, viewer }, id, simulation);
  return {
    ...summary,
    ...simulationView(brain, viewer, simulation),
    editable: mayEdit(brain, viewer, summary.editPath),
    layers: Object.fromEntries(layers),
    loadedLayers: layers
      .map(([layer]) => layer)
      .filter((layer) => layerLoads(brain, layer, simulation.tier)),
    savings: savings(),
    diagnostics,
  };
}
