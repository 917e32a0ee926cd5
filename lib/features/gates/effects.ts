import { seenBy } from '@/lib/access/seen-brain';
import type { Viewer } from '@/lib/access/viewer';
import { plural } from '@/lib/base/text/lines';
import type { Brain } from '@/lib/brain/brain';
import { composeOf } from '@/lib/brain/compose';
import { sessionsOf } from '@/lib/brain/manifests';
import { reaches } from '@/lib/brain/tiers';
import { say, type Worded } from '@/lib/contract/message';
import type { Gates, TierView } from '@/lib/contract/views/gates';
import type { Effect } from '@/lib/contract/write';
import { gatesView } from './view';

const NAMES_SHOWN = 8;

function sentence(names: string[]): string {
  const more = names.length - NAMES_SHOWN;
  return names.slice(0, NAMES_SHOWN).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

function about(tone: Effect['tone'], names: string[], say: (names: string) => string): Effect[] {
  return names.length > 0 ? [{ tone, text: say(sentence(names)) }] : [];
}

const without = (names: string[], others: string[]) =>
  names.filter((name) => !others.includes(name));

/** What a tier lists, apart into what a fork at that tier really gets and what it does not. */
function perksOf(brain: Brain, gates: Worded<Gates>, tier: TierView | undefined) {
  if (!tier) return { given: [], personal: [], unusable: [] };
  const personal = gates.agents
    .filter(({ id, zone }) => zone === 'personal' && tier.agents.includes(id))
    .map(({ id }) => id);
  const usable = tier.sessions.filter((id) => {
    const session = sessionsOf(brain).get(id);
    return session && (!session.tierRequired || reaches(brain, tier.id, session.tierRequired));
  });
  const named = (id: string) => `the ${id} session`;
  return {
    given: [
      ...without(tier.agents, personal),
      ...usable.map(named),
      ...(tier.distillation ? ['distillation'] : []),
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
      return about(
        'warn',
        kept,
        (names) => `${now.id} keeps ${names}, through the tier that it extends`,
      );
    }
    if (now[field].length === 0) return [];
    const count = plural(now[field].length, field.slice(0, -1));
    const how =
      after.length > 0
        ? 'Those that "All" covered are now listed by name: untick each that it should lose'
        : 'They come from the tier that it extends';
    return [{ tone: 'warn', text: `${now.id} keeps ${count}. ${how}` }];
  });
}

export function tierEffects(before: Brain, after: Brain, viewer: Viewer): Effect[] {
  if (composeOf(before).file === composeOf(after).file) return [];
  const effects: Effect[] = [];
  if (composeOf(before).kernelUser && !composeOf(after).kernelUser) {
    effects.push({
      tone: 'warn',
      text: 'Everyone gets the fork view, you too. Only an edit on disk brings the owner view back.',
    });
  }
  const gatesBefore = gatesView(seenBy({ brain: before, viewer }));
  const gatesAfter = gatesView(seenBy({ brain: after, viewer }));
  for (const was of gatesBefore.tiers) {
    const { id } = was;
    const now = gatesAfter.tiers.find((tier) => tier.id === id);
    const [had, has] = [perksOf(before, gatesBefore, was), perksOf(after, gatesAfter, now)];
    effects.push(
      ...about('warn', without(had.given, has.given), (names) => `${id} loses ${names}`),
      ...about('info', without(has.given, had.given), (names) => `${id} gains ${names}`),
      ...about(
        'warn',
        without(has.personal, had.personal),
        (names) => `${id} lists ${names}, but no fork gets a personal agent`,
      ),
      ...about(
        'warn',
        without(has.unusable, had.unusable),
        (names) =>
          `${id} lists ${names}, but a fork gets no session that lacks a manifest or requires a higher tier`,
      ),
      ...about(
        'info',
        without(had.personal, has.personal),
        (names) => `${id} no longer lists ${names}, which no fork had`,
      ),
      ...(now ? keptEffects(was, now) : []),
    );
    if (now && now.coachLevel !== was.coachLevel) {
      effects.push({
        tone: 'info',
        text: `${id} gets the coach level ${now.coachLevel ?? 'none'}`,
      });
    }
  }
  return effects;
}
