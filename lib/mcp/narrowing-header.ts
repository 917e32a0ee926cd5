import { Refusal } from '@/lib/contract/errors';
import { principalName, principalSchema, type Principal } from '@/lib/contract/principal';

/** Sent with `initialize` to get less than the key allows. The server repeats it once applied. */
export const NARROWING_HEADER = 'x-cosmos-as';

const wantedSchema = principalSchema.refine(
  ({ kind, name = kind }) => kind !== 'runner' && principalName.test(name.replace(/^@/, '')),
);

export function encodeNarrowing(principal: Principal): string {
  return encodeURIComponent(JSON.stringify(principal));
}

export function decodeNarrowing(header: string): Principal {
  try {
    return wantedSchema.parse(JSON.parse(decodeURIComponent(header)));
  } catch {
    // In English: for the author of a client.
    throw new Refusal(
      'invalid',
      `${NARROWING_HEADER} must be percent-encoded JSON, such as {"kind":"fork","name":"guest"}. The kind is owner, fork or agent.`,
    );
  }
}
