// The ESLint rules that hold the layout of docs/architecture.md. Unlike no-restricted-imports, they
// resolve relative paths, and see type imports and dynamic imports.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { builtinModules } from 'node:module';
import path from 'node:path';
import ts from 'typescript';
import { root } from './project.js';

/** @typedef {import('eslint').Rule.RuleContext} Context */
/** @typedef {(source: import('eslint').Rule.Node, name: string) => void} ImportCheck */

const PURE_BUILTINS = ['crypto', 'path', 'path/posix', 'url', 'util', 'buffer'];
const SOURCE_FOLDERS = ['app', 'components', 'lib', 'server'];

/** @param {string} file @param {string} folder */
const within = (file, folder) => file === folder || file.startsWith(`${folder}/`);
/** @param {string} file */
const fromRoot = (file) => path.relative(root, file).replaceAll(path.sep, '/');

/**
 * The project's file that an import names. Undefined for a package.
 * @param {string} importer @param {string} name
 */
function resolve(importer, name) {
  if (!/^(\.|@\/)/.test(name)) return undefined;
  const base = name.startsWith('@/') ? name.slice(2) : path.posix.join(importer, '..', name);
  return [`${base}.ts`, `${base}.tsx`].find((file) => existsSync(path.join(root, file))) ?? base;
}

/** @param {ImportCheck} check @returns {import('eslint').Rule.RuleListener} */
function onImports(check) {
  /** @param {{source?: {type: string, value?: unknown} | null} & import('eslint').Rule.Node} node */
  const visit = (node) => {
    if (typeof node.source?.value === 'string') check(node, node.source.value);
  };
  return {
    ImportDeclaration: visit,
    ImportExpression: visit,
    ExportAllDeclaration: visit,
    ExportNamedDeclaration: visit,
  };
}

/** Its option gives, for each folder, the other folders that it may import. The first match decides. */
const layers = {
  meta: { type: 'problem', schema: [{ type: 'object' }] },
  /** @param {Context} context */
  create(context) {
    /** @type {Record<string, string[]>} */
    const mayImport = context.options[0];
    const file = fromRoot(context.filename);
    if (!SOURCE_FOLDERS.some((folder) => within(file, folder))) return {};
    const [folder, others] = Object.entries(mayImport).find(([name]) => within(file, name)) ?? [];

    return onImports((node, name) => {
      const target = resolve(file, name);
      if (!folder || !others) {
        const message = 'This folder is in no layer. Give it a place in eslint.config.js.';
        context.report({ node, message });
      } else if (name.startsWith('node:') || builtinModules.includes(name)) {
        if (within(folder, 'server') || PURE_BUILTINS.includes(name.replace(/^node:/, ''))) return;
        context.report({ node, message: `${folder} does no I/O: move this to server.` });
      } else if (target && !target.endsWith('.json')) {
        const allowed = [folder, ...others];
        if (allowed.some((each) => within(target, each))) return;
        context.report({ node, message: `${folder} may import only from ${allowed.join(', ')}.` });
      }
    });
  },
};

/**
 * The two neighbours, files or folders, that an import links: for `lib/a/x.ts` and `lib/b/y.ts`
 * they are `lib/a` and `lib/b`.
 * @param {string} importer @param {string} target @returns {[string, string]}
 */
function neighbours(importer, target) {
  const [from, to] = [importer.split('/'), target.split('/')];
  const depth = from.findIndex((name, index) => name !== to[index]) + 1;
  return [from.slice(0, depth).join('/'), to.slice(0, depth).join('/')];
}

function readImportGraph() {
  /** @type {Map<string, Set<string>>} */
  const graph = new Map();
  const files = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(path.join(root, folder), { recursive: true, encoding: 'utf8' })
      .filter((name) => /(?<!\.test)\.tsx?$/.test(name))
      .map((name) => fromRoot(path.join(root, folder, name))),
  );
  for (const file of files) {
    const { importedFiles } = ts.preProcessFile(readFileSync(path.join(root, file), 'utf8'));
    for (const target of importedFiles.flatMap(({ fileName }) => resolve(file, fileName) ?? [])) {
      const [from, to] = neighbours(file, target);
      graph.set(from, (graph.get(from) ?? new Set()).add(to));
    }
  }
  return graph;
}

/** @type {Map<string, Set<string>> | undefined} */
let importGraph;

/**
 * The shortest chain of imports from `start` to `end`, if there is one.
 * @param {string} start @param {string} end
 */
function chainBetween(start, end) {
  importGraph ??= readImportGraph();
  const chains = new Map([[start, [start]]]);
  for (const [place, chain] of chains) {
    for (const next of importGraph.get(place) ?? []) {
      if (!chains.has(next)) chains.set(next, [...chain, next]);
    }
  }
  return chains.get(end);
}

const noCircles = {
  meta: { type: 'problem', schema: [] },
  /** @param {Context} context */
  create(context) {
    const file = fromRoot(context.filename);
    return onImports((node, name) => {
      const target = resolve(file, name);
      if (!target) return;
      const [from, to] = neighbours(file, target);
      const back = chainBetween(to, from);
      if (back) context.report({ node, message: `A circle: ${[from, ...back].join(' → ')}.` });
    });
  },
};

export const importRules = { rules: { layers, 'no-circles': noCircles } };
