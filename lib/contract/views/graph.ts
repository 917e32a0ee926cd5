import { z } from 'zod';
import { diagnosticSchema, sizeSchema, textSchema, timeSchema } from '../common';
import { soulSchema, soulSummarySchema } from './learning';
import { liveStatusSchema } from './live';

export const zoneSchema = z.enum(['kernel', 'project', 'personal', 'human', 'core']);

export type Zone = z.infer<typeof zoneSchema>;

/** Of an agent that is not ready, or no longer in use. */
export const standingSchema = z.enum(['draft', 'retired']);

export type Standing = z.infer<typeof standingSchema>;

const nodeSchema = z.object({
  id: z.string(),
  zone: zoneSchema,
  /** Shown instead of the id: "CORTEX core" on the core node. */
  label: z.string().optional(),
  /** The kernel's version, on the core node. */
  version: z.string().optional(),
  description: textSchema.optional(),
  /** The lowest tier that unlocks the agent. Absent when no tier does, or the brain has none. */
  tier: z.string().optional(),
  /** The viewer's tier does not unlock this agent. */
  locked: z.boolean().optional(),
  status: standingSchema.optional(),
  /** How many diagnostics its file has. */
  problems: z.number().optional(),
});

const edgeSchema = z.object({
  from: z.string(),
  to: z.string(),
  /** False when one end names the route and the other excludes it. */
  agreed: z.boolean(),
  /** Agreed, and not turned off in the routing table. */
  enabled: z.boolean(),
  /** Present when the routing table narrows the route to these signals. */
  signals: z.array(z.string()).optional(),
  /** Neither end names it: only the routing table draws it, so `route.remove` can take it away. */
  added: z.literal(true).optional(),
});

export const graphSchema = z.object({
  nodes: z.array(nodeSchema),
  edges: z.array(edgeSchema),
  /** The agents that have a soul or a journal. Absent when there is none, and for a fork. */
  souls: z.array(soulSummarySchema).optional(),
  /** The viewer may use `agent.create`. */
  mayCreate: z.literal(true).optional(),
  /** Problems that belong to no one agent. */
  diagnostics: z.array(diagnosticSchema),
});

export type Graph = z.infer<typeof graphSchema>;
export type GraphNode = z.infer<typeof nodeSchema>;
export type GraphEdge = z.infer<typeof edgeSchema>;

const loadingSessionSchema = z.object({
  id: z.string(),
  title: textSchema,
  status: liveStatusSchema,
  type: z.string().nullable(),
  project: z.string().nullable(),
  /** The agents whose file it has read. */
  agents: z.array(z.string()),
});

export type LoadingSession = z.infer<typeof loadingSessionSchema>;

/** `brain://agent-use?days=`: in how many of Claude Code's sessions each agent's file was read. */
export const agentUseSchema = z.object({
  days: z.number(),
  /** The brain's sessions that were active in those days. */
  sessions: z.number(),
  indexing: z.boolean(),
  /** The most used first. An agent that no session loaded is not here. */
  agents: z.array(z.object({ id: z.string(), sessions: z.number() })),
});

/** Live work, kept out of the graph so that a claim does not rebuild every node. */
export const activitySchema = z.object({
  working: z.array(z.object({ agent: z.string(), reason: textSchema })),
  /** Claude Code's open sessions, oldest first. Absent when the viewer gets none, or none is followed. */
  sessions: z.array(loadingSessionSchema).optional(),
  /** The sessions are the example brain's invented ones. */
  examples: z.literal(true).optional(),
  /** The latest signals between graph nodes, newest first. */
  signals: z.array(
    z.object({
      id: z.string(),
      from: z.string(),
      to: z.string(),
      signal: z.string(),
      at: timeSchema.nullable(),
    }),
  ),
});

export type Activity = z.infer<typeof activitySchema>;

/** The card of a node. `human` and `core` have one too, with no protocol. */
export const agentCardSchema = z.object({
  id: z.string(),
  zone: zoneSchema,
  description: textSchema,
  path: z.string().nullable(),
  /** The whole file, front matter included, without its complement. */
  protocol: z.string(),
  /** In CORTEX 3: it comes with the programme, the owner's file replaces that one, or it is the owner's alone. */
  origin: z.enum(['shipped', 'replaced', 'own']).optional(),
  /** The owner's private addition to the protocol. Absent for a fork. */
  complement: z.object({ path: z.string(), text: z.string() }).optional(),
  /** Where its complement is or would be, if the viewer may write there. */
  complementToEdit: z.string().optional(),
  context: z.object({
    manifests: z.array(z.object({ session: z.string(), layer: z.string(), entry: z.string() })),
    triggers: z.array(z.string()),
    domain: z.array(z.string()),
    contextTier: z.string().nullable(),
    size: sizeSchema.nullable(),
  }),
  gate: z.object({
    tier: z.string().nullable(),
    locked: z.boolean(),
    status: z.string().nullable(),
    /** Null when the agent declares none, and so excludes nobody. */
    ipc: z
      .object({
        receivesFrom: z.array(z.string()),
        sendsTo: z.array(z.string()),
        zoneAccess: z.array(z.string()),
        signals: z.array(z.string()),
      })
      .nullable(),
  }),
  /** Absent for a fork, and for an agent with neither a soul nor a journal. */
  soul: soulSchema.optional(),
  /** On the core's card: the kernel agents that the viewer's tier can invoke. */
  invocable: z.array(z.object({ id: z.string(), description: textSchema })).optional(),
  diagnostics: z.array(diagnosticSchema),
});

export type AgentCard = z.infer<typeof agentCardSchema>;
