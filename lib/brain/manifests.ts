import { numberAt } from '@/lib/base/yaml/tree';
import type { Brain, BrainFile } from './brain';
import { derive, perFile } from './derive';
import { filesIn, yamlFile } from './documents';
import { readManifest, type Manifest } from './manifest';
import { baseName, folderOf, stem } from './paths';
import { generationOf, reaches, tierIdsOf } from './public-facts';

const MANIFEST_NAME = /^session-.+\.ya?ml$/i;

export interface Session extends Manifest {
  id: string;
  file: BrainFile;
  /** Where the manifest comes with the programme: the owner's additions, whether or not they exist yet. */
  complement?: { path: string; file: BrainFile | undefined };
}

export function manifestFolder(brain: Brain): string {
  const kept = !brain.hasFolder('contexts') && brain.under('profil/contexts').length > 0;
  return kept ? 'profil/contexts' : 'contexts';
}

export function isManifestPath(brain: Brain, path: string): boolean {
  const folder = manifestFolder(brain);
  const inFolder = [folder, brain.resolve(folder)].includes(folderOf(path).toLowerCase());
  return inFolder && MANIFEST_NAME.test(baseName(path));
}

export function sessionIdOf(path: string): string {
  return stem(path).slice('session-'.length);
}

export const parseSession = perFile((file): Session => ({
  ...readManifest(file.text),
  id: sessionIdOf(file.path),
  file,
}));

const COMPLEMENT_PATH = /^instance\/contexts\/session-[^/]+\.complement\.ya?ml$/i;

export function isComplementPath(path: string): boolean {
  return COMPLEMENT_PATH.test(path);
}

/** A complement only adds, to L1 and to the extras of L2. Its entries load after the manifest's. */
function withComplement(brain: Brain, session: Session): Session {
  if (!generationOf(brain).manifestsAreShipped) return session;
  const name = `instance/contexts/session-${session.id}.complement`;
  const file = yamlFile(brain, name);
  const added = (file ? parseSession(file).entries : [])
    .filter(
      ({ layer, holder, fallback }) =>
        layer === 'L1' || (layer === 'L2' && !fallback && holder[1] !== 'template'),
    )
    .map((entry) => ({ ...entry, inComplement: true }));
  return {
    ...session,
    entries: [...session.entries, ...added],
    complement: { path: file?.path ?? `${name}.yml`, file },
  };
}

/** The file that an edit of the session's entries goes to. */
export function editTargetOf({ file, complement }: Session): {
  path: string;
  file: BrainFile | undefined;
} {
  return complement ?? { path: file.path, file };
}

/** How long a claim of this session type lasts, if its manifest says so. */
export function claimHoursOf(brain: Brain, type: string): number | undefined {
  const hours = numberAt(sessionsOf(brain).get(type)?.document.root, 'ttl_hours');
  return hours !== undefined && hours > 0 ? hours : undefined;
}

export const sessionsOf = derive((brain) => {
  const files = filesIn(brain, manifestFolder(brain)).filter(({ path }) =>
    MANIFEST_NAME.test(baseName(path)),
  );
  return new Map(
    files.map((file) => [sessionIdOf(file.path), withComplement(brain, parseSession(file))]),
  );
});

/** Whether the tier is high enough for the manifest's `tier_required`. */
export function meetsTier(
  brain: Brain,
  tier: string | undefined,
  { tierRequired }: Manifest,
): boolean {
  return !tierRequired || reaches(brain, tier, tierRequired);
}

/** Whether the manifest keeps a tier out or locks writes. A new one of the same name would not. */
export function restricts(brain: Brain, manifest: Manifest): boolean {
  return manifest.writeLock || tierIdsOf(brain).some((tier) => !meetsTier(brain, tier, manifest));
}
