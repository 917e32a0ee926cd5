import { z } from 'zod';
import { textSchema } from '../common';

/** `brain://new-agent?from=`: what a new agent starts from, and what it can be given. */
export const newAgentSchema = z.object({
  /** The template or the agent's file. Null when it is the outline that Cosmos has. */
  source: z.string().nullable(),
  /** Without front matter. */
  protocol: textSchema,
  receivesFrom: z.array(z.string()),
  sendsTo: z.array(z.string()),
  /** Each with whether its own file already lets it send to, and receive from, a new agent. */
  peers: z.array(z.object({ id: z.string(), sends: z.boolean(), receives: z.boolean() })),
  /** The tiers and the sessions that this viewer can add it to. */
  tiers: z.array(z.string()),
  sessions: z.array(z.string()),
});

export type NewAgent = z.infer<typeof newAgentSchema>;

const choicesSchema = z.object({
  /** `route.set` would draw a route with these. */
  ready: z.array(z.string()),
  /** An agent's file has to change first: see `brain://route-patch`. */
  needPatch: z.array(z.string()),
});

/** `brain://connections/{id}`: the nodes that have no route yet, to and from this one. */
export const connectionsSchema = z.object({ to: choicesSchema, from: choicesSchema });

/** `brain://route-patch?from=&to=`: what two agents' files need before they agree on a route. */
export const routePatchSchema = z.object({
  /** Empty once they agree. */
  additions: z.array(
    z.object({ path: z.string(), key: z.enum(['sends_to', 'receives_from']), name: z.string() }),
  ),
  /** For `git apply` in the brain's folder. Null when the lines cannot be quoted as they are on disk. */
  patch: z.string().nullable(),
});

export type RoutePatch = z.infer<typeof routePatchSchema>;
