import type { Brain, BrainFile } from './brain';
import { derive, perFile } from './derive';
import { filesIn } from './documents';
import { readManifest, type Manifest } from './manifest';
import { baseName, folderOf, stem } from './paths';

const MANIFEST_NAME = /^session-.+\.ya?ml$/i;

export interface Session extends Manifest {
  id: string;
  file: BrainFile;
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

export const sessionsOf = derive((brain) => {
  const files = filesIn(brain, manifestFolder(brain)).filter(({ path }) =>
    MANIFEST_NAME.test(baseName(path)),
  );
  return new Map(files.map((file) => [sessionIdOf(file.path), parseSession(file)]));
});
