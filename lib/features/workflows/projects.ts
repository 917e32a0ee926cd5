import type { Reader } from '@/lib/access/viewer';
import { filesIn } from '@/lib/brain/documents';
import { repositoryOf } from '@/lib/brain/host';
import { MARKDOWN_FILE, stem } from '@/lib/brain/paths';
import type { Ambient } from '@/lib/contract/views/workflows';

/** Only the person who serves the brain learns which projects have a repository. */
export function seenProjects({ brain }: Reader): Ambient['projects'] {
  const host = brain.host();
  const noted = filesIn(brain, 'projets', MARKDOWN_FILE)
    .map(({ path }) => stem(path))
    .filter((name) => !/^(_|readme$)/i.test(name));
  return [...new Set([...noted, ...Object.keys(host.settings.projects)])]
    .sort()
    .map((name) => ({ name, hasRepository: repositoryOf(host, name) !== undefined }));
}
