import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import ts from 'typescript';

export const ROOT = path.join(import.meta.dirname, '../..');

export function sourceFiles(): ts.SourceFile[] {
  return ['app', 'components', 'lib', 'server']
    .flatMap((folder) =>
      readdirSync(path.join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map(
        (name) => `${folder}/${name.replaceAll(path.sep, '/')}`,
      ),
    )
    .filter((file) => /(?<!\.test|\.d)\.tsx?$/.test(file))
    .map((file) => parse(file, readFileSync(path.join(ROOT, file), 'utf8')));
}

export const parse = (file: string, text: string) =>
  ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true);

export function findAll<Found extends ts.Node>(
  node: ts.Node,
  wanted: (node: ts.Node) => boolean,
  found: Found[] = [],
): Found[] {
  if (wanted(node)) found.push(node as Found);
  node.forEachChild((child) => void findAll(child, wanted, found));
  return found;
}

export function placeOf(node: ts.Node): string {
  const file = node.getSourceFile();
  return `${file.fileName}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1}`;
}

export const isMessageCall = (node: ts.Node): node is ts.CallExpression =>
  ts.isCallExpression(node) &&
  /^(t|rich|say|invalid|forbidden|conflict)$/.test(node.expression.getText());
