import { z } from 'zod';
import {
  entryOf,
  flagAt,
  get,
  itemsOf,
  numberAt,
  textAt,
  wordAt,
  type YamlNode,
} from '@/lib/base/yaml/tree';
import type { Brain } from '@/lib/brain/brain';
import { derive } from '@/lib/brain/derive';
import { documentOf, syntaxDiagnostics, yamlFile } from '@/lib/brain/documents';
import type { Step } from './definition';
import { Fields } from './fields';

/** Who is asked, for how long, and what follows. A question keeps the one that it was opened with. */
export const ladderSchema = z.object({
  levels: z.array(z.object({ approvers: z.array(z.string()), seconds: z.number().optional() })),
  /** After the last level. No choice approves: silence is never a yes. */
  exhausted: z.enum(['expire', 'suspend']),
  acknowledgeResets: z.boolean(),
});

export type Ladder = z.infer<typeof ladderSchema>;

export function simpleLadder(approvers: string[] = [], seconds?: number): Ladder {
  return { levels: [{ approvers, seconds }], exhausted: 'expire', acknowledgeResets: false };
}

const LAST_ACTIONS = ['ESCALATE', 'SUSPEND', 'EXPIRE', 'REJECT'] as const;

function approverOf(node: YamlNode | undefined): string[] {
  const name = textAt(node) ?? textAt(node, 'user_id') ?? textAt(node, 'group_id');
  return name ? [name] : [];
}

function readYaml(brain: Brain, name: string, listKey: string) {
  const file = yamlFile(brain, `ambient/${name}`);
  const fields = new Fields(file?.path ?? '', 'invalid_oversight');
  const root = file && documentOf(file).root;
  if (file) fields.diagnostics.push(...syntaxDiagnostics(file, documentOf(file)));
  return { fields, items: itemsOf(get(root, listKey) ?? root), unreadable: !!file?.problem };
}

function readChains(brain: Brain) {
  const { fields, items } = readYaml(brain, 'escalation-chains', 'chains');
  const chains = new Map<string | undefined, Ladder>();
  for (const { node, line } of items) {
    const levels = itemsOf(get(node, 'levels')).map((level) => ({
      approvers: itemsOf(get(level.node, 'approvers')).flatMap((approver) =>
        approverOf(approver.node),
      ),
      seconds: fields.duration(level.node, 'timeout_seconds'),
    }));
    const exhausted =
      fields.choice(node, 'exhausted_action', LAST_ACTIONS) === 'SUSPEND' ? 'suspend' : 'expire';
    const acknowledgeResets = flagAt(node, 'acknowledge_resets_timer') ?? false;
    if (levels.length === 0) fields.error(line, 'An escalation chain needs at least one level.');
    else chains.set(textAt(node, 'chain_id'), { levels, exhausted, acknowledgeResets });
  }
  return { chains, diagnostics: fields.diagnostics };
}

function ladderOf(fields: Fields, rule: YamlNode, chains: Map<string | undefined, Ladder>): Ladder {
  const seconds = fields.duration(rule, 'timeout_seconds');
  const action = fields.choice(rule, 'timeout_action', LAST_ACTIONS);
  const chainId = textAt(rule, 'approver', 'chain_id');
  const chain = chainId === undefined ? undefined : chains.get(chainId);
  if (chainId && !chain)
    fields.error(
      entryOf(rule, 'approver')?.line,
      `There is no escalation chain "${chainId}". Correct the name.`,
    );

  const ladder = chain ?? simpleLadder(approverOf(get(rule, 'approver')));
  const levels = ladder.levels.map((level) => ({ ...level, seconds: level.seconds ?? seconds }));
  if (action === 'ESCALATE' && !chain) levels.push({ approvers: ['owner'], seconds: undefined });
  if (action === undefined || action === 'ESCALATE') return { ...ladder, levels };
  return {
    ...ladder,
    levels: levels.slice(0, 1),
    exhausted: action === 'SUSPEND' ? 'suspend' : 'expire',
  };
}

/** `*` stands for any text. */
function matchesGlob(pattern: string, text: string): boolean {
  const [first = '', ...parts] = pattern.split('*');
  const last = parts.pop();
  if (last === undefined) return text === first;
  let at = text.startsWith(first) ? first.length : -1;
  for (const part of parts) {
    const found = at === -1 ? -1 : text.indexOf(part, at);
    at = found === -1 ? -1 : found + part.length;
  }
  return at !== -1 && text.length - last.length >= at && text.endsWith(last);
}

export const oversightOf = derive((brain) => {
  const { chains, diagnostics } = readChains(brain);
  const { fields, items, unreadable } = readYaml(brain, 'authorization-policy', 'rules');
  const rules = items
    .map(({ node, line }) => ({
      pattern:
        wordAt(node, 'operation_pattern') ??
        fields.error(line, 'A rule needs an operation_pattern.') ??
        '',
      kind:
        fields.choice(node, 'interaction_type', ['authorization', 'clarification', 'review']) ??
        'authorization',
      priority: numberAt(node, 'priority') ?? Number.MAX_SAFE_INTEGER,
      ladder: ladderOf(fields, node, chains),
    }))
    .sort((a, b) => a.priority - b.priority);
  // A policy that cannot be read may ask for anything, so it asks for everything.
  if (unreadable)
    rules.push({
      pattern: '*',
      kind: 'authorization',
      priority: 0,
      ladder: simpleLadder(['owner']),
    });
  return { rules, diagnostics: [...diagnostics, ...fields.diagnostics] };
});

/** The ladder of the first rule of the authorization policy that covers this step. */
export function ruleFor(
  brain: Brain,
  kind: string,
  workflow: string,
  { id, type = 'step', scope }: Step,
): Ladder | undefined {
  const places = (scope.length > 0 ? scope : ['']).flatMap((path) => [
    path,
    path.replace(/\/$/, ''),
  ]);
  const operations = [
    `${workflow}:${id}`,
    type,
    ...places.flatMap((place) => [`${type}:${place}`, `gate_${id}:${place}`]),
  ].map((operation) => operation.toLowerCase());
  return oversightOf(brain).rules.find(
    (rule) =>
      rule.kind === kind && operations.some((operation) => matchesGlob(rule.pattern, operation)),
  )?.ladder;
}
