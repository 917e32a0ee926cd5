import { classOfName } from '@/lib/access/classes';
import { commandLine } from '@/lib/base/text/command-line';
import { splitLines } from '@/lib/base/text/lines';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { copiedFrom } from '@/lib/brain/copies';
import { warning } from '@/lib/brain/documents';
import { baseName, MARKDOWN_FILE } from '@/lib/brain/paths';
import type { Diagnostic } from '@/lib/contract/common';
import type { Observation } from './observation';

/** Names a file that no reader takes: a sync tool's copy, or `x.yaml` beside `x.yml`. */
export function leftOverFinding(brain: Brain, { path }: BrainFile): Observation | undefined {
  const original = copiedFrom(brain, path);
  const twin = path.endsWith('.yaml') ? brain.file(`${path.slice(0, -5)}.yml`)?.path : undefined;
  if ((!original && !twin) || classOfName(path) === 'secret') return undefined;
  // People number their notes, so "Meeting 2.md" beside "Meeting.md" is a note like any other.
  if (!twin && classOfName(path) === 'notes' && !/confli/i.test(baseName(path))) return undefined;
  // Nobody can open a ledger or a kernel file in Cosmos, so those are named in the message alone.
  const place = ['ledger', 'kernel'].includes(classOfName(path)) ? undefined : path;
  const finding = original
    ? warning(
        'conflict_copy',
        `${path} is a copy of ${original} that a sync tool or an editor left, and is not used. Move what you need out of it and delete it, or give it a name of its own.`,
        place,
      )
    : warning(
        'shadowed_file',
        `${path} is not used, because ${twin} has the same name. Move what you need out of it and delete it, or give it a name of its own.`,
        place,
      );
  const onDisk = {
    text: 'In the brain’s folder, this shows how the two differ, and deletes the unused one if they do not.',
    copy: `${commandLine('diff', '--', original ?? twin ?? '', path)} && ${commandLine('rm', '--', path)}`,
  };
  return { ...finding, subject: path, onDisk };
}

/** In YAML the parser reports these. A fenced block may show them as an example. */
export function conflictMarkers({ path, text }: BrainFile): Diagnostic[] {
  if (!MARKDOWN_FILE.test(path) || !text.includes('<<<<<<< ')) return [];
  const lines = splitLines(text);
  let fenced = false;
  const start = lines.findIndex((line) => {
    if (/^\s*(```|~~~)/.test(line)) fenced = !fenced;
    return !fenced && line.startsWith('<<<<<<< ');
  });
  if (start === -1 || !lines.slice(start).some((line) => line.startsWith('>>>>>>> '))) return [];
  const message =
    'A git merge was left unfinished here. Keep the lines that you want, and remove the markers.';
  return [warning('conflict_markers', message, path, start + 1)];
}
