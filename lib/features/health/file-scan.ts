import { classOfName } from '@/lib/access/classes';
import { parseBlocks } from '@/lib/base/markdown/parser';
import { memoize } from '@/lib/base/memoize';
import { findCredentials } from '@/lib/base/secrets/credentials';
import { commandLine } from '@/lib/base/shell-quoting';
import { countLines, splitLines } from '@/lib/base/text/lines';
import { wordAt } from '@/lib/base/yaml/tree';
import { agentIdOf, parseAgent } from '@/lib/brain/agent';
import { viewPathOf } from '@/lib/brain/agent-view';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { troubledClaimFiles } from '@/lib/brain/claim-files';
import { copiedFrom } from '@/lib/brain/copies';
import { derive, perFile } from '@/lib/brain/derive';
import {
  encodingDiagnostics,
  failure,
  parseDocument,
  syntaxDiagnostics,
  warning,
} from '@/lib/brain/documents';
import { baseName, MARKDOWN_FILE, YAML_FILE } from '@/lib/brain/paths';
import { isWorkflowPath } from '@/lib/brain/workflows/workflows';
import type { Diagnostic } from '@/lib/contract/common';
import { say } from '@/lib/contract/message';
import type { Observation } from './observation';

const SCRIPT = /\.(txt|sh|py|js|ts|json|toml|ini|conf|cfg)$/i;
const CREDENTIALS_PER_FILE = 5;

/** These have a reader of their own, which reports their syntax with the rest. */
function hasOwnReader(path: string): boolean {
  return (
    isWorkflowPath(path) ||
    /^(claims\/[^/]+|ambient\/(authorization-policy|escalation-chains)|profil\/routing|brain-compose)\.ya?ml$/.test(
      path,
    )
  );
}

function readStructure(file: BrainFile): { always: boolean; diagnostics: Diagnostic[] } {
  const { path } = file;
  const agent = agentIdOf(path) === undefined ? undefined : parseAgent(file);
  const isTemplate = baseName(path).startsWith('_');
  if (agent) return { always: agent.contextTier === 'always', diagnostics: agent.diagnostics };
  if (hasOwnReader(path) || SCRIPT.test(path)) return { always: false, diagnostics: [] };
  const document = parseDocument(file);
  return {
    always: MARKDOWN_FILE.test(path) && wordAt(document.root, 'context_tier') === 'always',
    diagnostics: isTemplate ? [] : syntaxDiagnostics(file, document),
  };
}

const scanFile = perFile((file) => {
  const { path, realPath } = file;
  const isText = [MARKDOWN_FILE, YAML_FILE, SCRIPT].some((pattern) => pattern.test(path));
  // A file is scanned once: not through a link, except that an agent goes by its name in agents/.
  const isRepeat = viewPathOf(path) ?? (path !== realPath && !viewPathOf(realPath));
  if (!isText || isRepeat || ['secret', 'ledger'].includes(classOfName(path))) return undefined;
  const { always, diagnostics } = readStructure(file);
  const credentials = findCredentials(file.text)
    .slice(0, CREDENTIALS_PER_FILE)
    .map(({ name, start }) => {
      const line = countLines(file.text.slice(0, start + 1));
      return failure('plain_credential', say('health.credential-found', { name }), path, line);
    });
  const found = [
    ...encodingDiagnostics(file),
    ...conflictMarkers(file),
    ...diagnostics,
    ...credentials,
  ];
  return always || found.length > 0
    ? { path, alwaysLines: always ? countLines(file.text) : 0, diagnostics: found }
    : undefined;
});

type Scan = NonNullable<ReturnType<typeof scanFile>>;

/** A stray copy loads nowhere and its mistakes do not matter, but a credential in it does. */
function scanInPlace(brain: Brain, file: BrainFile): Scan[] {
  const [scan, leftOver] = [scanFile(file), leftOverFinding(brain, file)];
  if (!leftOver) return scan ? [scan] : [];
  const credentials = scan?.diagnostics.filter(({ code }) => code === 'plain_credential') ?? [];
  return [{ path: file.path, alwaysLines: 0, diagnostics: [leftOver, ...credentials] }];
}

const scanOfFolder = memoize((name) =>
  derive((brain) => brain.under(name).flatMap((file) => scanInPlace(brain, file))),
);

/** What is worth knowing of each file. It is kept for each top-level folder, so a change costs one. */
export const fileScansOf = derive((brain) => [
  ...troubledClaimFiles(brain).flatMap((file) => scanInPlace(brain, file)),
  ...brain.topLevel().flatMap((name) => scanOfFolder(name)(brain)),
]);

/** Names a file that no reader takes: a sync tool's copy, or `x.yaml` beside `x.yml`. */
function leftOverFinding(brain: Brain, { path }: BrainFile): Observation | undefined {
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
function conflictMarkers({ path, text }: BrainFile): Diagnostic[] {
  if (!MARKDOWN_FILE.test(path) || !text.includes('<<<<<<< ')) return [];
  for (const { kind, line, start, end } of parseBlocks(text)) {
    const at = splitLines(text.slice(start, end)).findIndex((each) => each.startsWith('<<<<<<< '));
    if (kind === 'code' || at === -1) continue;
    if (!/^>>>>>>> /m.test(text.slice(start))) break;
    return [warning('conflict_markers', say('health.unfinished-merge'), path, line + at)];
  }
  return [];
}
