import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ReadResourceRequestSchema,
  SubscribeRequestSchema,
  UnsubscribeRequestSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { computed, type ReadonlySignal } from '@preact/signals-core';
import { views } from '@/lib/api/features';
import { routeView } from '@/lib/api/views';
import { maskedJson } from '@/lib/base/secrets/mask';
import { Refusal, type Failure } from '@/lib/contract/errors';
import { LANGUAGE_PARAM } from '@/lib/contract/language';
import { ENGLISH, say, type Catalogue } from '@/lib/contract/message';
import type { Principal } from '@/lib/contract/principal';
import { catalogueOf } from '@/server/installed/catalogues';
import { toRefusal } from '@/server/system/faults';
import type { ServedBrain } from '../live-brain';
import { Pending, whenReady } from '../pending';
import { protocolError } from './protocol-error';

const MIME_TYPE = 'application/json';
const RESOURCE_NOT_FOUND = -32002;
const SERVER_ERROR = -32000;
const MAX_SUBSCRIPTIONS = 2000;

const listed = Object.entries(views).map(([name, [description]]) => ({
  name,
  description,
  mimeType: MIME_TYPE,
}));

async function answering<T>(uri: string, respond: (catalogue: Catalogue) => T | Promise<T>) {
  let catalogue = ENGLISH;
  try {
    catalogue = catalogueOf(new URLSearchParams(/\?(.*)/.exec(uri)?.[1]).get(LANGUAGE_PARAM));
    return await respond(catalogue);
  } catch (error) {
    const failure = catalogue.plain<Failure>(toRefusal(error).toFailure());
    const code = failure.code === 'not_found' ? RESOURCE_NOT_FOUND : SERVER_ERROR;
    throw protocolError(code, failure.message, failure);
  }
}

/** A view's JSON, or the refusal of it. Equal states compare equal, so they notify nobody. */
function liveView(
  brain: ServedBrain,
  principal: Principal,
  view: ReturnType<typeof routeView>,
  catalogue: Catalogue,
) {
  let last: string | Error | undefined;
  return computed(() => {
    try {
      const data = view(brain, principal);
      return (last = catalogue.translate(() => maskedJson(data)));
    } catch (error) {
      const failure = error instanceof Pending ? error : toRefusal(error);
      return (last = last instanceof Error && last.message === failure.message ? last : failure);
    }
  });
}

/** Serves the views to one principal. Returns the function that ends its subscriptions. */
export function serveResources(
  server: Server,
  brain: ServedBrain,
  principal: Principal,
  route = routeView,
): () => void {
  const subscriptions = new Map<string, { view: ReadonlySignal<string | Error>; stop(): void }>();

  server.setRequestHandler(ListResourcesRequestSchema, () => ({
    resources: listed
      .filter(({ name }) => !name.includes('{'))
      .map((view) => ({ ...view, uri: `brain://${view.name}` })),
  }));

  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({
    resourceTemplates: listed
      .filter(({ name }) => name.includes('{'))
      .map((view) => ({ ...view, uriTemplate: `brain://${view.name}` })),
  }));

  server.setRequestHandler(ReadResourceRequestSchema, ({ params: { uri } }) =>
    answering(uri, async (catalogue) => {
      brain.clock.catchUp();
      const view =
        subscriptions.get(uri)?.view ??
        liveView(brain, principal, route(uri, catalogue), catalogue);
      const text = await whenReady(() => {
        if (view.value instanceof Error) throw view.value;
        return view.value;
      });
      return { contents: [{ uri, mimeType: MIME_TYPE, text }] };
    }),
  );

  // A hidden view can be subscribed to like a missing one: its refusal never changes, so it is silent.
  server.setRequestHandler(SubscribeRequestSchema, ({ params: { uri } }) =>
    answering(uri, (catalogue) => {
      if (subscriptions.has(uri)) return {};
      if (subscriptions.size >= MAX_SUBSCRIPTIONS) {
        throw new Refusal(
          'too_large',
          say('engine.too-many-subscriptions', { maxSubscriptions: MAX_SUBSCRIPTIONS }),
        );
      }
      const view = liveView(brain, principal, route(uri, catalogue), catalogue);
      let hasValue = false;
      const stop = view.subscribe((value) => {
        // A send fails only when the connection has closed, which ends the subscription too.
        if (hasValue) server.sendResourceUpdated({ uri }).catch(() => undefined);
        hasValue ||= !(value instanceof Pending);
      });
      subscriptions.set(uri, { view, stop });
      return {};
    }),
  );

  server.setRequestHandler(UnsubscribeRequestSchema, ({ params: { uri } }) => {
    subscriptions.get(uri)?.stop();
    subscriptions.delete(uri);
    return {};
  });

  return () => subscriptions.forEach(({ stop }) => stop());
}
