import type { View } from '@/lib/access/feature';
import { classOf } from '@/lib/access/policy';
import { onPage, pageOf } from '@/lib/access/view';
import { wordsIn } from '@/lib/base/search/words';
import { isAgentComplement, viewPathOf } from '@/lib/brain/agent-view';
import type { Brain } from '@/lib/brain/brain';
import { baseName, MARKDOWN_FILE, YAML_FILE } from '@/lib/brain/paths';
import { matcherOf } from '@/lib/features/search/matcher';
import { agentNotInTier } from './resolve';
import { simulationOf, weighableFiles } from './visibility';

const MAX_SECTIONS = 60;
const DEEPEST_SECTION = 3;
/** Records and configuration, which no boot loads. */
const NOT_CONTEXT = /^(claims|locks|contexts|ambient|(profil|instance)\/contexts)\//;

/**
 * Whether a manifest could load the file. An agent is listed under its name in `agents/`, and no
 * agent may read the owner's private files.
 */
export function isLoadable(brain: Brain, path: string): boolean {
  const isText = MARKDOWN_FILE.test(path) || YAML_FILE.test(path);
  if (!isText || NOT_CONTEXT.test(path) || /^[_.]/.test(baseName(path))) return false;
  return !viewPathOf(path) && !isAgentComplement(path) && classOf(brain, path) !== 'private';
}

export const libraryView: View<'library'> = ({ brain, viewer, query }) => {
  const { tier } = simulationOf(brain, viewer, query.get('tier'));
  const matcher = matcherOf(query.get('q') ?? '');
  const matches = (text: string) => matcher.matches(wordsIn(text));
  const all = weighableFiles({ brain, viewer }, (path) => isLoadable(brain, path)).sort((a, b) =>
    a.path.toLowerCase() < b.path.toLowerCase() ? -1 : 1,
  );
  type File = (typeof all)[number];
  const sections = (file: File) =>
    file
      .sections()
      .filter(({ level }) => level <= DEEPEST_SECTION)
      .slice(0, MAX_SECTIONS);
  const byHeading = (file: File) =>
    !matches(file.path) && sections(file).some(({ title }) => matches(`${file.path} ${title}`));
  const found = [...all.filter(({ path }) => matches(path)), ...all.filter(byHeading)];
  const page = pageOf(query, found.length, 40);
  return {
    page,
    files: onPage(found, page).map((file) => ({
      path: file.path,
      piece: file.weigh(),
      summary: file.summary(),
      sizeOnly: !brain.file(file.path),
      notInTier: agentNotInTier(brain, file.path, tier),
      sections: sections(file).map((section) => ({
        anchor: section.anchor,
        title: section.title,
        level: section.level,
        piece: file.weigh(section),
      })),
    })),
  };
};
