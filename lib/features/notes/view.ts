import { mayEdit } from '@/lib/access/policy';
import { requireFile, type ViewRequest } from '@/lib/access/view';
import { encodingDiagnostics, parseDocument, syntaxDiagnostics } from '@/lib/brain/documents';
import { MARKDOWN_FILE, YAML_FILE } from '@/lib/brain/paths';
import { Refusal } from '@/lib/contract/errors';
import type { FileView } from '@/lib/contract/views/files';

export function fileView(request: ViewRequest): FileView {
  const { brain, viewer, id } = request;
  const file = requireFile(request, id);
  const { path, problem, revision, text: content } = file;
  if (problem) {
    throw new Refusal(problem.code === 'too_large' ? 'too_large' : 'unavailable', problem.message);
  }

  const parsed = MARKDOWN_FILE.test(path) || YAML_FILE.test(path);
  return {
    path,
    content,
    revision,
    editable: mayEdit(brain, viewer, path),
    diagnostics: [
      ...encodingDiagnostics(file),
      ...(parsed ? syntaxDiagnostics(file, parseDocument({ path, text: content })) : []),
    ],
  };
}
