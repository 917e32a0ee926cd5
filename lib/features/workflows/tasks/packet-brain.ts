import { classOf } from '@/lib/access/policy';
import { seenByAnyAgent } from '@/lib/access/seen-brain';
import { groupBy } from '@/lib/base/lists';
import { splitLines } from '@/lib/base/text/lines';
import type { Brain } from '@/lib/brain/brain';
import { stem } from '@/lib/brain/paths';
import { projectNoteOf } from '@/lib/brain/project-notes';
import { layer0Of } from '@/lib/brain/public-facts';
import { rosterOf } from '@/lib/brain/roster';
import { RULES_ANCHOR, scopeOfRulesFile } from '@/lib/brain/rules/places';
import { appliesTo, brainRulesOf, ruleSourceOf } from '@/lib/brain/rules/rules';
import { boot } from '@/lib/features/sessions/boot';
import { visibleSessions } from '@/lib/features/sessions/visibility';
import { packetBudgetOf } from './packet-memory';

const SESSION = 'work';
/** The rest of a packet is for the task and its memory, which come first. */
const BRAIN_SHARE = 0.5;

export const brainBudgetOf = (brain: Brain) => Math.floor(packetBudgetOf(brain) * BRAIN_SHARE);

export interface BrainPart {
  title: string;
  text: string;
  tokens: number;
  fits: boolean;
  isProtocol?: boolean;
  isRules?: boolean;
}

/**
 * What a worker starts with, as far as any agent may read it, the most needed first: its rules, the agent's
 * protocol, the project's note, then the boot of `work/<project>`. What passes `budget` does not fit.
 */
export function brainPartsFor(
  whole: Brain,
  { agent, project }: { agent?: string; project?: string },
  budget: number,
): BrainPart[] {
  if (layer0Of(whole).halt) return [];
  const reader = seenByAnyAgent(whole);
  const { brain, viewer } = reader;
  const protocol = rosterOf(brain).agents.get(agent ?? '')?.file;
  const note = projectNoteOf(brain, project);
  const files = [protocol, note].flatMap((file) => (file && !file.problem ? file : []));
  const session = visibleSessions(brain, viewer).some(({ id }) => id === SESSION);
  const request = { session: session ? SESSION : undefined, level: 'FULL' } as const;
  const booted = boot(reader, { ...request, project: note ? stem(note.path) : project }).parts;
  const pathOf = (title: string) => title.replace(/#.*/s, '');
  const all = brainRulesOf(brain);
  const rules = all.filter((rule) => appliesTo(rule, { project, agents: [agent] }));
  const ruleLines = new Set(all.map((rule) => ruleSourceOf(brain, rule)));
  const others = [
    ...files.map(({ path, text }) => ({ title: path, text })),
    ...booted.filter(({ title }) => !files.some(({ path }) => path === pathOf(title))),
  ]
    .filter(({ title }) => classOf(whole, pathOf(title)) !== 'private')
    .filter(({ title }) => !scopeOfRulesFile(brain, pathOf(title)))
    .map(({ title, text }) => ({
      title,
      text: splitLines(text)
        .filter((line) => !ruleLines.has(line))
        .join(''),
    }));
  // Rules come apart from their files, so that a long note cannot push them out.
  const listed = [...groupBy(rules, ({ path }) => path)].map(([path, each]) => ({
    title: `${path}#${RULES_ANCHOR}`,
    text: each.map(({ text }) => `- ${text}\n`).join(''),
  }));
  let room = budget;
  return [...listed, ...others].map(({ title, text }) => {
    const tokens = whole.countTokens(text);
    const fits = tokens <= room;
    if (fits) room -= tokens;
    return {
      title,
      text,
      tokens,
      fits,
      isProtocol: title === protocol?.path,
      isRules: listed.some((part) => part.title === title && part.text === text),
    };
  });
}
