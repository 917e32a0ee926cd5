import { hostOf } from '@/lib/access/kept-words';
import { maskText } from '@/lib/base/secrets/mask';
import { truncate } from '@/lib/base/text/lines';
import { DAY } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import { sessionsOf } from '@/lib/brain/manifests';
import { MEASURED, type NewProposal } from '@/lib/brain/proposals/proposal';
import { hasProposal } from '@/lib/brain/proposals/proposal-kind';
import { activeTierOf } from '@/lib/brain/public-facts';
import { canBeBroken } from '@/lib/brain/rules/breaks';
import { coversScope } from '@/lib/brain/rules/rule-edits';
import { brainRulesOf, ruleTokensOf, wordingOf, type Rule } from '@/lib/brain/rules/rules';
import { say, type Text } from '@/lib/contract/message';
import { isOwnWork, pastSessionsOf } from '@/lib/features/live/sessions';
import { resolveSession } from '@/lib/features/sessions/resolve';
import { pastTalliesOf, readerFor } from './record';

/** A rule gets this long, and this many sessions, to come into play. */
const GRACE = 30 * DAY;
const ENOUGH_SESSIONS = 20;
/** No rule should take more of a boot. One of ordinary length never counts, however small the boot. */
const SHARE_OF_BOOT = 0.05;
const ORDINARY_TOKENS = 120;

function saysTheSame(one: Rule, other: Rule): boolean {
  const sameBreach =
    canBeBroken(one) && one.brokenBy === other.brokenBy && one.brokenByEdit === other.brokenByEdit;
  // The one that can be broken has a record, which would be lost with it.
  return (
    sameBreach ||
    (wordingOf(one.text) === wordingOf(other.text) && (!canBeBroken(one) || canBeBroken(other)))
  );
}

/** Of two that repeat each other, the narrower goes, or else the later. */
function repeats(rules: Rule[], rule: Rule): Text | undefined {
  const order = rules.toSorted((a, b) => (a.createdAt ?? 0) - (b.createdAt ?? 0));
  const kept = order.find(
    (other, index) =>
      coversScope(other, rule) &&
      saysTheSame(rule, other) &&
      (!coversScope(rule, other) || index < order.indexOf(rule)),
  );
  return kept && say('rules.removal-repeats', { text: maskText(kept.text), path: kept.path });
}

function outweighs(brain: Brain, rule: Rule): Text | undefined {
  const tokens = ruleTokensOf(brain, rule);
  const session = sessionsOf(brain).get('work') ?? [...sessionsOf(brain).values()][0];
  if (!session || tokens <= ORDINARY_TOKENS) return undefined;
  const boot = resolveSession(brain, session, { tier: activeTierOf(brain), project: rule.project })
    .total.tokens;
  return tokens > boot * SHARE_OF_BOOT ? say('rules.removal-heavy', { tokens, boot }) : undefined;
}

/** Its words hold no count, since a proposal is a file of the brain and the record is the host's. */
function idles(brain: Brain, rule: Rule): Text | undefined {
  const { createdAt } = rule;
  if (createdAt === undefined || !brain.isPast(createdAt + GRACE) || brain.live().progress)
    return undefined;
  const host = readerFor(hostOf(brain));
  const { before, since } = pastTalliesOf(host).get(rule.id) ?? {};
  if (!before || !since) return undefined;
  // With no session from before it, a rule that works looks the same as one that was never needed.
  const wasTested = canBeBroken(rule) && before.sessions > 0 && since.sessions >= ENOUGH_SESSIONS;
  if (wasTested && before.broken + since.broken === 0) return say('rules.removal-never-broken');
  if (since.sessions > 0) return undefined;
  const others = pastSessionsOf(host.brain).filter(
    (each) => isOwnWork(each) && each.startedAt > createdAt,
  );
  return others.length >= ENOUGH_SESSIONS ? say('rules.removal-never-applied') : undefined;
}

/** The rules that the scribe would take out. Each is proposed once, so a refusal stands. */
export function ruleRemovalProposals(brain: Brain): Omit<NewProposal, 'by'>[] {
  const rules = brainRulesOf(brain);
  return rules.flatMap((rule) => {
    const id = `${MEASURED}-remove-rule-${rule.id}`;
    const observed =
      !hasProposal(brain, id) &&
      (repeats(rules, rule) ?? outweighs(brain, rule) ?? idles(brain, rule));
    if (!observed) return [];
    const pattern = say('rules.removal-pattern', { text: truncate(maskText(rule.text), 200) });
    return {
      id,
      trigger: MEASURED,
      pattern,
      observed,
      proposes: { type: 'rule-removal', removes: rule.id },
    };
  });
}
