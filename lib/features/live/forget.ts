import type { Planner } from '@/lib/access/feature';
import { notFound } from '@/lib/access/policy';
import { seenBy } from '@/lib/access/seen-brain';
import { say } from '@/lib/contract/message';
import { conflict, invalid } from '@/lib/contract/refusals';

export const planForget: Planner<'live.forget'> = (context, { id, all }) => {
  if ((id === undefined) === !all) throw invalid('live.forget-which');
  if (id === undefined) return { summary: say('live.forgot-all'), host: { forget: {} } };
  const live = seenBy(context).brain.live();
  if (live.find({ id }).length === 0) throw notFound('session');
  if (live.examples) throw conflict('live.forget-refused-example');
  return { summary: say('live.forgot-session'), host: { forget: { id } } };
};
