import { notFound } from '@/lib/access/policy';
import { seenBy } from '@/lib/access/seen-brain';
import { viewpointOf, type WriteContext } from '@/lib/access/viewer';
import type { Brain } from '@/lib/brain/brain';
import { Refusal } from '@/lib/contract/errors';
import { ENGLISH, type Translatable } from '@/lib/contract/message';
import type { Principal } from '@/lib/contract/principal';
import { invalid, orRefusal } from '@/lib/contract/refusals';
import type { Action, WriteResult } from '@/lib/contract/write';
import { planWrite } from './actions';
import { views } from './features';
import { previewOf } from './preview';

function rehearse(context: WriteContext, action: Action): Translatable<WriteResult> {
  const result = orRefusal(() => previewOf(context, planWrite(context, { action, dryRun: true })));
  return result instanceof Refusal ? result.toFailure() : result;
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw invalid('api.uri-bad-escape');
  }
}

/** Finds the view of a URI. It reads nothing from the brain, so its refusal reveals nothing. */
export function routeView(
  uri: string,
  catalogue = ENGLISH,
): (brain: Brain, principal: Principal) => unknown {
  const [, name, rest, search] = /^brain:\/\/([a-z-]+)(?:\/([^?]*))?(?:\?(.*))?$/.exec(uri) ?? [];
  const [, view] =
    Object.entries(views).find(([key]) => (rest ? key.startsWith(`${name}/`) : key === name)) ?? [];
  if (!view) throw notFound('view');
  const id = decode(rest ?? '');
  const query = new URLSearchParams(search);
  return (brain, principal) => {
    const whole = viewpointOf(brain, principal);
    const request = { ...seenBy(whole), id, query, catalogue };
    return view[1]({ ...request, rehearse: (action) => rehearse(whole, action) });
  };
}
