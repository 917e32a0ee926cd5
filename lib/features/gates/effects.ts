import { seenBy } from '@/lib/access/seen-brain';
import type { Viewer } from '@/lib/access/viewer';
import type { Brain } from '@/lib/brain/brain';
import { composeOf } from '@/lib/brain/compose';
import { meetsTier, sessionsOf } from '@/lib/brain/manifests';
import { inform, warn } from '@/lib/brain/plan';
import { joined, say, type Text, type Translatable } from '@/lib/contract/message';
import type { Gates, TierView } from '@/lib/contract/views/gates';
import type { Effect } from '@/lib/contract/write';
import { gatesView } from './view';

const NAMES_SHOWN = 8;

function sentence(names: Text[]): Text {
  const more = names.length - NAMES_SHOWN;
  const shown = joined(names.slice(0, NAMES_SHOWN), ', ');
  return more > 0 ? say('gates.and-more', { shown, more }) : shown;
}

function about(tone: Effect['tone'], names: Text[], word: (names: Text) => Text): Effect[] {
  return names.length > 0 ? [{ tone, text: word(sentence(names)) }] : [];
}

function without<Name extends Text>(names: Name[], others: Name[]): Name[] {
  const excluded = new Set(others.map(String));
  return names.filter((name) => !excluded.has(String(name)));
}

/** What a tier lists, apart into what a fork at that tier really gets and what it does not. */
function perksOf(brain: Brain, gates: Translatable<Gates>, tier: TierView | undefined) {
  if (!tier) return { given: [], personal: [], unusable: [] };
  const personal = gates.agents
    .filter(({ id, zone }) => zone === 'personal' && tier.agents.includes(id))
    .map(({ id }) => id);
  const usable = tier.sessions.filter((id) => {
    const session = sessionsOf(brain).get(id);
    return session && meetsTier(brain, tier.id, session);
  });
  const named = (id: string) => say('gates.the-session', { id });
  return {
    given: [
      ...without(tier.agents, personal),
      ...usable.map(named),
      ...(tier.distillation ? [say('gates.distillation-perk')] : []),
    ],
    personal,
    unusable: without(tier.sessions, usable).map(named),
  };
}

/** Where taking something off a tier's own list does not take it from the tier. */
function keptEffects(was: TierView, now: TierView): Effect[] {
  return (['agents', 'sessions'] as const).flatMap((field): Effect[] => {
    const [before = [], after = []] = [was.own?.[field], now.own?.[field]];
    if (after === '*') return [];
    if (before !== '*') {
      const kept = without(before, after).filter((name) => now[field].includes(name));
      return about('warn', kept, (names) =>
        say('gates.effect-keeps-inherited', { id: now.id, names }),
      );
    }
    if (now[field].length === 0) return [];
    const count = now[field].length;
    const how = after.length > 0 ? say('gates.all-expanded-hint') : say('gates.inherited-hint');
    return [warn(say('gates.effect-keeps', { id: now.id, field, count, how }))];
  });
}

export function tierEffects(before: Brain, after: Brain, viewer: Viewer): Effect[] {
  if (composeOf(before).file === composeOf(after).file) return [];
  const effects: Effect[] = [];
  if (composeOf(before).kernelUser && !composeOf(after).kernelUser)
    effects.push(warn(say('gates.effect-fork-view-for-all')));
  const gatesBefore = gatesView(seenBy({ brain: before, viewer }));
  const gatesAfter = gatesView(seenBy({ brain: after, viewer }));
  for (const was of gatesBefore.tiers) {
    const { id } = was;
    const now = gatesAfter.tiers.find((tier) => tier.id === id);
    const [had, has] = [perksOf(before, gatesBefore, was), perksOf(after, gatesAfter, now)];
    effects.push(
      ...about('warn', without(had.given, has.given), (names) => say('gates.loses', { id, names })),
      ...about('info', without(has.given, had.given), (names) => say('gates.gains', { id, names })),
      ...about('warn', without(has.personal, had.personal), (names) =>
        say('gates.effect-personal-agent-unreachable', { id, names }),
      ),
      ...about('warn', without(has.unusable, had.unusable), (names) =>
        say('gates.effect-session-unreachable', { id, names }),
      ),
      ...about('info', without(had.personal, has.personal), (names) =>
        say('gates.effect-unlisted-unreachable', { id, names }),
      ),
      ...(now ? keptEffects(was, now) : []),
    );
    if (now && now.coachLevel !== was.coachLevel) {
      effects.push(
        inform(
          now.coachLevel === null
            ? say('gates.effect-no-coach-level', { id })
            : say('gates.effect-coach-level', { id, level: now.coachLevel }),
        ),
      );
    }
  }
  return effects;
}
