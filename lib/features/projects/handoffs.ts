import { parseTables } from '@/lib/base/markdown/tables';
import { keyword } from '@/lib/base/text/slips';
import { slug } from '@/lib/base/text/spelling';
import { parseTime } from '@/lib/base/time';
import { textAt } from '@/lib/base/yaml/tree';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { derive, perFile } from '@/lib/brain/derive';
import { documentOf, filesIn, sectionsOf } from '@/lib/brain/documents';
import { MARKDOWN_FILE, stem } from '@/lib/brain/paths';
import { findProject, projectsOf } from './projects';
import { plainWords } from './prose';

export interface Handoff {
  file: BrainFile;
  title: string;
  /** When it says that it was written, or else when it was saved. */
  at: number;
  project: string | undefined;
  /** The claim of the session that wrote it. */
  from: string | undefined;
  /** `active`, `consumed` or `archived`. */
  status: string;
}

/** A handoff gives its facts in its front matter, or in the table of CORTEX's template. */
const factsIn = perFile((file) => {
  const { root } = documentOf(file);
  const rows = parseTables(file.text)[0] ?? [];
  const table = new Map(rows.map(({ cells: [name, value] }) => [keyword(name), value]));
  const fact = (...names: string[]) =>
    names
      .map((name) => plainWords((textAt(root, name) ?? table.get(name) ?? '').replaceAll('`', '')))
      .find((value) => /[\p{L}\p{N}]/u.test(value));
  return {
    title: plainWords(sectionsOf(file).find(({ level }) => level === 1)?.title ?? stem(file.path)),
    written: parseTime(fact('created_at', 'created', 'date', 'ecrit_le'), 'local'),
    project: fact('projet', 'project', 'projet_concerne'),
    from: fact('from_sess', 'from', 'sess_id', 'session_source')?.split('@')[0],
    status: keyword(textAt(root, 'status')) || 'active',
  };
});

/** Of `shop` and `shop-api`, a file named `shop-api-release.md` is about the longer. */
function projectInName(brain: Brain, path: string): string | undefined {
  const name = `-${slug(stem(path))}-`;
  return [...projectsOf(brain).values()]
    .map(({ id }) => id)
    .filter((id) => name.includes(`-${slug(id)}-`))
    .sort((a, b) => b.length - a.length)[0];
}

/** Newest first. */
export const handoffsOf = derive((brain): Handoff[] =>
  filesIn(brain, 'handoffs', MARKDOWN_FILE)
    .filter(({ path }) => !/^readme$|_template$/i.test(stem(path)))
    .map((file) => {
      const { written, project: stated, ...facts } = factsIn(file);
      const named = stated ?? brain.claims().get(facts.from ?? stem(file.path))?.row.project;
      const project = findProject(brain, named)?.id ?? named ?? projectInName(brain, file.path);
      return { ...facts, file, project, at: written ?? file.modifiedAt };
    })
    .sort((a, b) => b.at - a.at || b.file.modifiedAt - a.file.modifiedAt),
);
