import { findSection } from '@/lib/base/markdown/markdown';
import { appendLines, splitLines } from '@/lib/base/text/lines';
import type { RuleDraft } from '@/lib/contract/actions/rules';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { conflict, invalid } from '@/lib/contract/refusals';
import type { Brain, BrainFile } from '../brain';
import { sectionsOf } from '../documents';
import { editedFile } from '../overlay';
import type { FileEdit } from '../plan';
import { rosterOf } from '../roster';
import { startOf } from './breaks';
import { manifestEditsFor } from './manifest-edits';
import { rulePathOf, rulePlacesOf, RULES_ANCHOR, type RuleScope } from './places';
import { asOneLine, writeRuleLine } from './rule-line';
import { appliesTo, brainRulesOf, ruleIdOf, wordingOf, type Rule } from './rules';

/** The draft as it would be written, or a refusal that says what is wrong with it. */
export function checkedDraft(brain: Brain, draft: RuleDraft): RuleDraft {
  const [text, project, name, brokenBy, brokenByEdit] = [
    draft.text,
    draft.project,
    draft.agent,
    draft.brokenBy,
    draft.brokenByEdit,
  ].map((value) => asOneLine(value ?? '') || undefined);
  if (!text) throw invalid('rules.text-missing');
  if (project && /[/\\#{}]|^[._]/.test(project)) throw invalid('rules.project-invalid');
  const agent = name && rosterOf(brain).find(name)?.id;
  if (name && !agent) throw new Refusal('not_found', say('rules.agent-unknown'));
  if (brokenBy && (startOf(brokenBy).length === 0 || /(^|\s)(&&|\|\|?)(\s|$)|;\s/.test(brokenBy)))
    throw invalid('rules.command-invalid');
  if (brokenByEdit && !/[^./\\]/.test(brokenByEdit)) throw invalid('rules.pattern-invalid');
  return { text, project, agent, brokenBy, brokenByEdit };
}

/** Whether everyone that `inner` is for gets `outer` too. */
export function coversScope(outer: RuleScope, inner: RuleScope): boolean {
  return appliesTo(outer, { project: inner.project, agents: [inner.agent] });
}

// In English: the text of files that a model reads.
function openingOf(brain: Brain, { project, agent }: RuleScope): string {
  if (agent) return `# Rules for ${agent}${project ? ` in ${project}` : ''}\n`;
  if (project) return `# ${project}\n`;
  const folder = `${rulePlacesOf(brain).agents}/<agent>`;
  return `# Rules\n\nWith any agent that you load, read \`${folder}/rules.md\` and \`rules.<project>.md\` if they exist.\n`;
}

function withItem(text: string, line: string): string {
  const follows = /(^|\n)([-*+] [^\n]*\n?|\r?\n)$/.test(text) || text === '';
  return appendLines(text, follows ? line : `\n${line}`);
}

/** A manifest may load that section of the note alone, so the line goes in it, before any subsection. */
function inRulesSection(note: BrainFile, line: string): string {
  const { text } = note;
  const sections = sectionsOf(note);
  const section = findSection(sections, RULES_ANCHOR);
  // In English: the heading that manifests name.
  if (!section) return appendLines(text, `${/\n\r?\n$/.test(text) ? '' : '\n'}## Rules\n\n${line}`);
  const end = Math.min(
    section.end,
    ...sections.map(({ start }) => start).filter((start) => start > section.start),
  );
  const lastWord = text.slice(0, end).trimEnd().length;
  const cut = text.indexOf('\n', lastWord) + 1 || text.length;
  return withItem(text.slice(0, cut), line) + text.slice(cut);
}

/** All that makes a rule load: its line, first, then what the manifests lack. It checks no rights. */
export function ruleEdits(brain: Brain, given: RuleDraft, createdAt = brain.now()): FileEdit[] {
  const draft = checkedDraft(brain, given);
  const rules = brainRulesOf(brain);
  const twin = rules.find(
    (rule) => wordingOf(rule.text) === wordingOf(draft.text) && coversScope(rule, draft),
  );
  if (twin) throw conflict('rules.duplicate', { path: twin.path });
  const path = rulePathOf(brain, draft);
  let id = ruleIdOf(path, draft.text);
  while (rules.some((rule) => rule.id === id)) id = ruleIdOf(path, id);
  const line = writeRuleLine({ ...draft, id, createdAt });
  const old = brain.file(path)?.text ?? openingOf(brain, draft);
  const note = draft.project && !draft.agent && editedFile(brain, { path, text: old });
  const common = rulePlacesOf(brain).everywhere;
  return [
    { path, text: note ? inRulesSection(note, line) : withItem(old, line) },
    ...(draft.agent && !brain.file(common) ? [{ path: common, text: openingOf(brain, {}) }] : []),
    ...manifestEditsFor(brain, draft),
  ];
}

/** Takes out the rule's line and nothing else. */
export function ruleRemoval(brain: Brain, { path, line }: Rule): FileEdit {
  const lines = splitLines(brain.file(path)?.text ?? '');
  return { path, text: lines.filter((_text, index) => index !== line - 1).join('') };
}
