import type { View } from '@/lib/access/feature';
import { mayEdit } from '@/lib/access/policy';
import { requireFile } from '@/lib/access/view';
import type { Reader } from '@/lib/access/viewer';
import { groupBy, uniqueBy } from '@/lib/base/lists';
import { redactInPlace } from '@/lib/base/secrets/mask';
import { truncate } from '@/lib/base/text/lines';
import type { BrainFile } from '@/lib/brain/brain';
import { perFile } from '@/lib/brain/derive';
import { encodingDiagnostics, parseDocument, syntaxDiagnostics } from '@/lib/brain/documents';
import { MARKDOWN_FILE, YAML_FILE } from '@/lib/brain/paths';
import { Refusal } from '@/lib/contract/errors';
import type { FileView } from '@/lib/contract/views/files';
import { imageOf } from './image';
import { linkIndexOf, linksIn } from './link-index';
import { resolveLink } from './resolve';

const MOST_QUOTED = 50;

function linksOf(reader: Reader, file: BrainFile): FileView['links'] {
  const index = linkIndexOf(reader);
  const distinct = uniqueBy(linksIn(file), ({ kind, target }) => `${kind} ${target}`);
  const byPath = groupBy(distinct, (link) => resolveLink(index, file.path, link));
  return [...byPath].flatMap(([path, links]) =>
    path ? { path, written: links.map(({ kind, target }) => ({ kind, target })) } : [],
  );
}

// Masked before it is cut, since half of a credential would not be recognised.
const redactedText = perFile((file) => redactInPlace(file.text));

function quote(note: BrainFile, line: number, target: string): string {
  const text = redactedText(note).split('\n', line).at(-1) ?? '';
  const from = Math.max(0, text.indexOf(target) - 80);
  const shown = text
    .slice(from, from + 400)
    .replace(/^[\s#>*|-]+|\*\*|`|\[\[(?:[^[\]|]*\|)?|\]\]/g, '')
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1');
  return truncate(from > 0 ? `…${shown}` : shown, 180).trim();
}

function backlinksOf(reader: Reader, path: string): FileView['backlinks'] {
  return linkIndexOf(reader)
    .backlinks(path)
    .map(({ note, link }, at) => ({
      path: note.path,
      excerpt: at < MOST_QUOTED ? quote(note, link.line, link.target) : undefined,
    }));
}

export const fileView: View<'files/{path}'> = (request) => {
  const { brain, viewer, id, query } = request;
  const file = requireFile(request, id);
  const { path, problem, revision, text: content } = file;
  const image = imageOf(file, query.has('image'));
  if (problem && !image) {
    throw new Refusal(problem.code === 'too_large' ? 'too_large' : 'unavailable', problem.message);
  }

  const parsed = MARKDOWN_FILE.test(path) || YAML_FILE.test(path);
  return {
    path,
    content,
    revision,
    editable: !problem && mayEdit(brain, viewer, path),
    diagnostics: [
      ...encodingDiagnostics(file),
      ...(parsed ? syntaxDiagnostics(file, parseDocument({ path, text: content })) : []),
    ],
    links: linksOf(request, file),
    backlinks: backlinksOf(request, path),
    image,
  };
};
