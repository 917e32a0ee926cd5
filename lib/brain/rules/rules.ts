import { createHash } from 'node:crypto';
import { uniqueBy } from '@/lib/base/lists';
import { splitLines } from '@/lib/base/text/lines';
import { agentIdOf } from '../agent';
import { isAgentComplement, sourcesOf, viewPathOfSource } from '../agent-view';
import type { Brain, BrainFile } from '../brain';
import { copiedFrom } from '../copies';
import { derive, perFile } from '../derive';
import { filesIn } from '../documents';
import { sessionsOf } from '../manifests';
import { contains, folderOf, isSameProject, MARKDOWN_FILE, stem } from '../paths';
import { rulePlacesOf, scopeOfRulesFile, type RuleScope } from './places';
import { readRuleLine, RULE_MARK, type RuleLine } from './rule-line';

export interface Rule extends RuleLine, RuleScope {
  id: string;
  path: string;
  /** From 1. */
  line: number;
}

/** The same for two wordings that differ only in case, accents, spacing or the final stop. */
export function wordingOf(text: string): string {
  return text
    .normalize('NFD')
    .replace(/\p{M}|[\s.!]+$/gu, '')
    .toLowerCase();
}

export function ruleIdOf(path: string, text: string): string {
  return createHash('sha256').update(`${path}\n${text}`).digest('hex').slice(0, 8);
}

const textLinesOf = perFile((file) => splitLines(file.text));

const linesIn = perFile((file, needsMark: boolean) =>
  needsMark && !file.text.includes(RULE_MARK)
    ? []
    : textLinesOf(file).flatMap((text, index) => {
        const rule = readRuleLine(text, needsMark);
        return rule ? { ...rule, line: index + 1 } : [];
      }),
);

/** A rule that a person moved is for those who load its new file. */
function scopeOfOtherFile(path: string): RuleScope {
  if (isAgentComplement(path)) return { agent: agentIdOf(viewPathOfSource(path) ?? '') };
  if (contains('agents', path)) return { agent: agentIdOf(path) };
  return ['projets', 'todo'].includes(folderOf(path)) ? { project: stem(path) } : {};
}

function filesThatLoad(brain: Brain): BrainFile[] {
  const { everywhere, agents } = rulePlacesOf(brain);
  const listed = [...sessionsOf(brain).values()].flatMap(({ entries }) =>
    entries.map(({ file }) => file),
  );
  const files = [
    ...[everywhere, ...listed].flatMap((path) => brain.file(path) ?? []),
    ...['projets', 'todo'].flatMap((folder) => filesIn(brain, folder, MARKDOWN_FILE)),
    ...brain.under(agents).filter(({ path }) => scopeOfRulesFile(brain, path)),
    ...brain.under('instance/agents').filter(({ path }) => isAgentComplement(path)),
  ];
  // An assembled agent only repeats its complement.
  const isSource = ({ path }: BrainFile) =>
    MARKDOWN_FILE.test(path) &&
    !copiedFrom(brain, path) &&
    !(contains('agents', path) && sourcesOf(brain, path).complement);
  return uniqueBy(files.filter(isSource), (file) => file.path);
}

/** Every rule, as its file has it now. Through the gate, those of the files that the viewer reads. */
export const brainRulesOf = derive((brain): Rule[] => {
  const ids = new Set<string>();
  return filesThatLoad(brain).flatMap((file) => {
    const { path } = file;
    const own = scopeOfRulesFile(brain, path);
    return linesIn(file, !own).map((line) => {
      let id = line.id ?? ruleIdOf(path, line.text);
      // A line that was copied has the id of its original.
      while (ids.has(id)) id = ruleIdOf(path, id);
      ids.add(id);
      return { ...line, ...(own ?? scopeOfOtherFile(path)), id, path };
    });
  });
});

/** Whether a rule is for a session or a job of this project, which has loaded these agents. */
export function appliesTo(
  rule: RuleScope,
  { project, agents = [] }: { project?: string | null; agents?: readonly (string | undefined)[] },
): boolean {
  return (
    (!rule.project || isSameProject(project, rule.project)) &&
    (!rule.agent || agents.includes(rule.agent))
  );
}

/** The rule's line as its file has it, with its mark and its line end. */
export function ruleSourceOf(brain: Brain, { path, line }: Rule): string {
  const file = brain.file(path);
  return (file && textLinesOf(file)[line - 1]) ?? '';
}

/** What it adds to each boot that loads it. */
export function ruleTokensOf(brain: Brain, rule: Rule): number {
  return brain.countTokens(ruleSourceOf(brain, rule));
}
