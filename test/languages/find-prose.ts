import ts from 'typescript';
import { findAll, isMessageCall } from './sources';

/** Stands for each `${…}` of a template. */
const VALUE = '\uE000';
const NAMES = /Claude Code|Cosmos|CORTEX|Telegram|Ollama|Dolt|SQLite|BACT|BYAN|MCP|YAML|JSON/g;
const SHOWN_NAME =
  /^(aria-label|alt|(\w+)?([lL]abel|[tT]itle|[hH]int|[dD]escription|[pP]laceholder))$/;
const CODE_ELEMENT = /^(code|Code|kbd|pre|style)$/;
const CLASS_NAME = /^[!a-z\d*@[\uE000-][^\s.,]*([.,][^\s]+)?$/;
const SQL =
  /^\s*(SELECT|INSERT|REPLACE|UPDATE|DELETE|CREATE|PRAGMA|BEGIN|START|SHOW|SET|CALL|WHERE)\b|\b(AND|OR|NOT|IN|IS NULL|ASC|DESC|ORDER BY)\b|[=<>,] \?|\|\|/;
const CSS_OR_SHADER = /^\((prefers-|(min-|max-)?width)|^color-mix\(|void main\(\)/;
const FOR_DEVELOPERS =
  /^(console\.\w+|clsx|RegExp|(Type|Range)?Error|String\.raw)$|\.(describe|includes|startsWith|endsWith|indexOf|has|split|querySelector(All)?|closest|matchMedia)$/;

/** Whether a comment of the node, or of one around it, says why it stays in English. */
function isExcused(node: ts.Node): boolean {
  const { text } = node.getSourceFile();
  return !!ts.findAncestor(
    node,
    (each) =>
      !ts.isSourceFile(each) && /In English: \S/.test(text.slice(each.pos, each.getStart())),
  );
}

/** What MCP lists for a model: `views: { name: ['…', view] }` and `readTool({ description: '…' })`. */
function isListedDescription(node: ts.Node): boolean {
  const { parent } = node;
  const property = ts.isArrayLiteralExpression(parent) ? parent.parent : parent;
  if (!ts.isPropertyAssignment(property)) return false;
  const holder = property.parent.parent;
  if (ts.isCallExpression(holder))
    return holder.expression.getText() === 'readTool' && property.name.getText() === 'description';
  const isNamed = ts.isPropertyAssignment(holder) || ts.isVariableDeclaration(holder);
  return property !== parent && isNamed && holder.name.getText() === 'views';
}

function isForProgram(node: ts.Node): boolean {
  if (isListedDescription(node)) return true;
  const { parent } = node;
  if (ts.isExpressionStatement(parent) || ts.isCaseClause(parent)) return true;
  if (ts.isElementAccessExpression(parent) || Reflect.get(parent, 'name') === node) return true;
  if (ts.isBinaryExpression(parent) && /^[=!]==$/.test(parent.operatorToken.getText())) return true;
  if (isMessageCall(parent) && parent.arguments[0] === node) return true;
  const within = ts.findAncestor(parent, (each) => {
    if (ts.isBlock(each) || isMessageCall(each)) return 'quit';
    if (ts.isJsxAttribute(each) && each.parent.parent.tagName.getText() === 'Term') return true;
    if (ts.isJsxAttribute(each))
      return /[cC]lassName$|^(d|rel|style)$/.test(each.name.getText()) || 'quit';
    if (ts.isJsxElement(each))
      return CODE_ELEMENT.test(each.openingElement.tagName.getText()) || 'quit';
    if (ts.isTaggedTemplateExpression(each)) return true;
    if (ts.isCallExpression(each) || ts.isNewExpression(each))
      return node.pos >= each.expression.end && FOR_DEVELOPERS.test(each.expression.getText());
    return ts.isTypeNode(each) || ts.isImportDeclaration(each);
  });
  return within !== undefined;
}

/** Whether the text goes straight to the screen, where even one small word is prose. */
function isShown(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isJsxAttribute(parent) || ts.isPropertyAssignment(parent))
    return SHOWN_NAME.test(parent.name.getText());
  if (ts.isJsxExpression(parent)) return !ts.isJsxAttribute(parent.parent) || isShown(parent);
  const passesOn =
    ts.isConditionalExpression(parent) ||
    ts.isBinaryExpression(parent) ||
    ts.isParenthesizedExpression(parent);
  return passesOn && isShown(parent);
}

function textOf(node: ts.Node): string | undefined {
  if (ts.isStringLiteralLike(node) || ts.isJsxText(node)) return node.text;
  if (!ts.isTemplateExpression(node)) return undefined;
  return [node.head, ...node.templateSpans.map(({ literal }) => literal)]
    .map(({ text }) => text)
    .join(VALUE);
}

export function isProse(node: ts.Node): boolean {
  const text = textOf(node)?.replace(NAMES, VALUE).replace(/&\w+;/g, '');
  if (!text || !/\p{L}{2}/u.test(text) || SQL.test(text) || CSS_OR_SHADER.test(text)) return false;
  const words = text.trim().split(/\s+/);
  const areClasses =
    words.every((word) => CLASS_NAME.test(word)) &&
    words.filter((word) => /\w[-:][\w[]/.test(word)).length * 2 >= words.length;
  const hasWord = words.some((word) => /^[("“]?\p{L}[\p{Ll}’']+[.,:;?!…)"”]*$/u.test(word));
  const looksLikeProse = ts.isJsxText(node)
    ? hasWord || /\p{Ll}-\p{Ll}/u.test(text)
    : hasWord && (isShown(node) || (/\s/.test(text) ? !areClasses : /^\p{Lu}/u.test(text)));
  return looksLikeProse && !isForProgram(node) && !isExcused(node);
}

/** Words for a person that are written in the code, where no translation reaches them. */
export function findProse(file: ts.SourceFile): ts.Node[] {
  return /All in English: \S/.test(file.text) ? [] : findAll(file, isProse);
}
