import { setSource } from '@/lib/base/yaml/edit';
import { get, isNull } from '@/lib/base/yaml/tree';
import { readManifest, type Manifest } from '@/lib/brain/manifest';
import { parseSession, type Session } from '@/lib/brain/manifests';
import type { ManifestEdit } from '@/lib/contract/actions/editing';
import { forbidden, invalid } from '@/lib/contract/refusals';
import { editableLayer, editManifest, findEntry } from './edit-manifest';
import { editTargetOf } from './manifests';
import type { FileEdit } from './plan';

function checkAddition({ id, file }: Session, shipped: Manifest, edit: ManifestEdit): void {
  const layers = [edit.layer, ...(edit.op === 'move' ? [edit.toLayer] : [])].map(editableLayer);
  if (layers.some((layer) => layer !== 'L1' && layer !== 'L2'))
    throw invalid('sessions.complement-layer-invalid');
  const path = edit.op === 'replace' ? edit.with : edit.path;
  const twin = edit.op === 'remove' ? undefined : findEntry(shipped, layers.at(-1) ?? '', path);
  if (twin && !twin.fallback)
    throw invalid('sessions.effect-already-listed', { manifest: file.path, path, id });
}

/** The text of a shipped manifest's complement after the edits. The manifest's own entries are fixed. */
function editComplement(session: Session, edits: readonly ManifestEdit[]): string {
  const shipped = parseSession(session.file);
  // In English: the text of a file.
  const opening = `# What this brain adds to ${session.file.path}.\n`;
  return edits.reduce((text, edit) => {
    const own = readManifest(text);
    const layer = editableLayer(edit.layer);
    if (
      edit.op !== 'add' &&
      !findEntry(own, layer, edit.path) &&
      findEntry(shipped, layer, edit.path)
    )
      throw forbidden('sessions.shipped-entry-refused', { path: edit.path });
    checkAddition(session, shipped, edit);
    // CORTEX reads a complement's L2 only as `extras`.
    const toL2 = editableLayer(edit.op === 'move' ? edit.toLayer : edit.layer) === 'L2';
    const lacksL2 = toL2 && isNull(get(own.document.root, 'L2'));
    return editManifest(lacksL2 ? setSource(text, ['L2', 'extras'], '') : text, edit);
  }, session.complement?.file?.text ?? opening);
}

/** The edits go to the manifest, or to its complement if it is shipped. */
export function editSession(session: Session, edits: readonly ManifestEdit[]): FileEdit {
  const text = session.complement
    ? editComplement(session, edits)
    : edits.reduce(editManifest, session.file.text);
  return { path: editTargetOf(session).path, text };
}
