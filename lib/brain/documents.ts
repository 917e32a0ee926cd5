import { parseFrontMatter, parseSections } from '@/lib/base/markdown/markdown';
import { encodingName } from '@/lib/base/text/encoding';
import { parseYaml } from '@/lib/base/yaml/parse';
import type { YamlDocument } from '@/lib/base/yaml/tree';
import type { Diagnostic } from '@/lib/contract/common';
import { say, type Text } from '@/lib/contract/message';
import type { Brain, BrainFile } from './brain';
import { copiedFrom } from './copies';
import { perFile } from './derive';
import { folderOf, MARKDOWN_FILE, YAML_FILE } from './paths';

/** A YAML file's tree, or a Markdown file's front matter. Not cached: trees are large. */
export function parseDocument({ path, text }: Pick<BrainFile, 'path' | 'text'>): YamlDocument {
  return MARKDOWN_FILE.test(path) ? parseFrontMatter(text) : parseYaml(text);
}

export const documentOf = perFile((file) => parseDocument(file));

export const sectionsOf = perFile((file) => parseSections(file.text));

export function syntaxDiagnostics(file: BrainFile, { problems }: YamlDocument): Diagnostic[] {
  if (file.problem) return [file.problem];
  return problems.map(({ line, message }) => warning('invalid_yaml', message, file.path, line));
}

export function encodingDiagnostics({ path, encoding }: BrainFile): Diagnostic[] {
  if (!encoding.damage) return [];
  const message = say('brain.invalid-bytes', { encoding: encodingName(encoding) });
  return [warning('invalid_encoding', message, path, encoding.damage.line)];
}

const diagnosticsOf =
  (severity: Diagnostic['severity']) =>
  (code: string, message: Text, path?: string, line?: number): Diagnostic => ({
    code,
    severity,
    message,
    path,
    line,
  });

export const failure = diagnosticsOf('error');
export const warning = diagnosticsOf('warning');
export const remark = diagnosticsOf('info');

/** `name.yml`, then what may stand in its place. On macOS and Windows, case makes no other file. */
export function yamlNames(name: string): string[] {
  return ['yml', 'yaml', 'YML', 'YAML'].map((extension) => `${name}.${extension}`);
}

export function yamlFile(brain: Brain, name: string): BrainFile | undefined {
  const path = yamlNames(name).find((each) => brain.file(each));
  return path === undefined ? undefined : brain.file(path);
}

export function yamlRoot(brain: Brain, name: string): YamlDocument['root'] {
  const file = yamlFile(brain, name);
  return file && documentOf(file).root;
}

/** The files directly in a folder, by path, without templates (`_x`), hidden files and stray copies. */
export function filesIn(brain: Brain, folder: string, pattern = YAML_FILE): BrainFile[] {
  const nameStart = folder.length + 1;
  return brain
    .under(folder)
    .filter(({ path }) => folderOf(path) === folder && pattern.test(path))
    .filter(
      ({ path }) => path[nameStart] !== '_' && path[nameStart] !== '.' && !copiedFrom(brain, path),
    )
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}
