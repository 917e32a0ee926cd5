import { classOfName } from '@/lib/access/classes';
import { parseBlocks } from '@/lib/base/markdown/parser';
import { commandLine } from '@/lib/base/shell-quoting';
import { splitLines } from '@/lib/base/text/lines';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { copiedFrom } from '@/lib/brain/copies';
import { warning } from '@/lib/brain/documents';
import { baseName, MARKDOWN_FILE } from '@/lib/brain/paths';
import type { Diagnostic } from '@/lib/contract/common';
import { say } from '@/lib/contract/message';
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
    ? warning('conflict_copy', say('health.sync-copy', { path, original }), place)
    : warning('shadowed_file', say('health.twin-unused', { path, twin }), place);
  const onDisk = {
    text: say('health.twin-remedy'),
    copy: `${commandLine('diff', '--', original ?? twin ?? '', path)} && ${commandLine('rm', '--', path)}`,
  };
  return { ...finding, subject: path, onDisk };
}

/** In YAML the parser reports these. A fenced block may show them as an example. */
export function conflictMarkers({ path, text }: BrainFile): Diagnostic[] {
  if (!MARKDOWN_FILE.test(path) || !text.includes('<<<<<<< ')) return [];
  for (const { kind, line, start, end } of parseBlocks(text)) {
    const at = splitLines(text.slice(start, end)).findIndex((each) => each.startsWith('<<<<<<< '));
    if (kind === 'code' || at === -1) continue;
    if (!/^>>>>>>> /m.test(text.slice(start))) break;
    return [warning('conflict_markers', say('health.unfinished-merge'), path, line + at)];
  }
  return [];
}
