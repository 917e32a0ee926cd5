import { z } from 'zod';

export const principalSchema = z.object({
  kind: z.enum(['owner', 'fork', 'agent', 'runner']),
  name: z.string().optional(),
  readOnly: z.boolean().optional(),
  /** Set by "View as fork" alone: the tier to show instead of the active one. */
  previewTier: z.string().optional(),
  /** An agent's key that a person uses, through `--engine`. It gets no more than the owner. */
  forPerson: z.boolean().optional(),
  /** The owner, through Telegram, which a tier can lock. */
  viaTelegram: z.boolean().optional(),
});

export type Principal = z.infer<typeof principalSchema>;

export const principalName = /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,63}$/u;

/** `owner`, `runner`, `fork:<name>` or `agent:<name>`. */
export function principalId({ kind, name }: Principal): string {
  return kind === 'owner' || kind === 'runner' ? kind : `${kind}:${name ?? kind}`;
}

/** Reads `owner`, `fork[:name]` or `agent[:name]`. No credential can name the runner. */
export function parsePrincipal(text: string): Principal | undefined {
  if (text === 'owner') return { kind: 'owner' };
  const [, kind, name] = /^(fork|agent)(?::(.*))?$/.exec(text) ?? [];
  if (kind !== 'fork' && kind !== 'agent') return undefined;
  if (name !== undefined && !principalName.test(name)) return undefined;
  return { kind, name: name ?? kind };
}
