import path from 'node:path';
import ts from 'typescript';
import { expect, it } from 'vitest';
import { findAll, sourceFiles } from './sources';

const files = new Map(sourceFiles().map((file) => [file.fileName.replace(/\.tsx?$/, ''), file]));

/** The module that a node loads at run time, if it loads one. */
function specifierOf(node: ts.Node): ts.Node | undefined {
  if (ts.isImportDeclaration(node) && !node.importClause?.isTypeOnly) return node.moduleSpecifier;
  if (ts.isExportDeclaration(node) && !node.isTypeOnly) return node.moduleSpecifier;
  const isLazy = ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword;
  return isLazy ? node.arguments[0] : undefined;
}

function importsOf(name: string): string[] {
  const file = files.get(name);
  return (file ? findAll(file, (node) => !!specifierOf(node)) : []).map((node) => {
    const text = specifierOf(node).getText().slice(1, -1);
    return text[0] === '.' ? path.posix.join(name, '..', text) : text.replace(/^@\//, '');
  });
}

/** The shortest chain of imports from a module of the folder to the target. */
function wayTo(target: string, folder: string): string[] | undefined {
  const starts = [...files.keys()].filter((name) => name.startsWith(folder));
  const ways = new Map(starts.map((name) => [name, [name]]));
  for (const [name, way] of ways)
    for (const next of importsOf(name)) if (!ways.has(next)) ways.set(next, [...way, next]);
  return ways.get(target);
}

// The first holds the whole English catalogue. The second tries `eval`, which the pages' policy forbids.
it.each(['lib/contract/message', 'zod'])(
  'keeps %s, which the engine loads, out of the pages',
  (target) => {
    expect(wayTo(target, 'app/')).toBeUndefined();
    expect(wayTo(target, 'server/engine/engine')?.at(-1)).toBe(target);
  },
);
