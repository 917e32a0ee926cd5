import { z } from 'zod';
import { isMessageCode, isText, Message, type MessageValues, type Text } from './message';
import renamedCodes from './renamed-codes.json' with { type: 'json' };

/** A text in a line of a log. The line holds its English, and `messages` its code and values. */
export const storedTextSchema = z.custom<Text>(isText);

interface Stored {
  code: string;
  values: Record<string, string | number | boolean | null | undefined | Stored>;
}

const storedSchema: z.ZodType<Stored> = z.object({
  code: z.string(),
  get values() {
    return z.record(
      z.string(),
      z.union([z.string(), z.number(), z.boolean(), storedSchema]).nullish(),
    );
  },
});

/** The `messages` field of a record: the code and values of its texts, by their dotted paths. */
const storedMessagesSchema = z.record(z.string(), storedSchema).optional().catch(undefined);

type StoredMessages = z.infer<typeof storedMessagesSchema>;

function store({ code, values }: Message): Stored {
  const stored = Object.entries(values).map(([name, value]) => [
    name,
    value instanceof Message ? store(value) : value,
  ]);
  return { code, values: Object.fromEntries(stored) as Stored['values'] };
}

/** Logs are never rewritten, so a code that was stored under another name is looked up as it is read. */
const RENAMED = new Map(Object.entries(renamedCodes));

function revive({ code: stored, values }: Stored): Message {
  const code = RENAMED.get(stored) ?? stored;
  if (!isMessageCode(code)) throw new RangeError(code);
  const revived = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === 'object' && value ? revive(value) : value,
  ]);
  return new Message(code, Object.fromEntries(revived) as MessageValues);
}

function messagesIn(value: unknown, path: string[]): [string, Stored][] {
  if (value instanceof Message) return [[path.join('.'), store(value)]];
  if (typeof value !== 'object' || !value) return [];
  return Object.entries(value).flatMap(([key, each]) => messagesIn(each, [...path, key]));
}

/** For a record that is about to become JSON, where its texts will be English. */
export function withMessages<Fields extends object>(
  record: Fields,
): Fields & { messages?: StoredMessages } {
  const found = messagesIn(record, []);
  return found.length > 0 ? { ...record, messages: Object.fromEntries(found) } : record;
}

function replaceAt(value: unknown, [key, ...rest]: string[], stored: Stored): unknown {
  if (key === undefined) {
    try {
      const message = revive(stored);
      return String(message) === value ? message : value;
    } catch {
      return value;
    }
  }
  if (typeof value !== 'object' || !value || !Object.hasOwn(value, key)) return value;
  const replaced = replaceAt(Reflect.get(value, key), rest, stored);
  return Array.isArray(value)
    ? Object.assign([...value], { [key]: replaced })
    : { ...value, [key]: replaced };
}

/** The `messages` of an action of the runner, whose other fields hold these texts in English. */
export function sentMessages(texts: (Text | undefined)[]): Stored[] | undefined {
  const stored = texts.filter((text) => text instanceof Message).map(store);
  return stored.length > 0 ? stored : undefined;
}

/** The one among `sentMessages` that gives this English, or else the English. */
export function messageBehind(english: string, sent: unknown[] = []): Text {
  const revived = sent
    .flatMap((each) => storedSchema.safeParse(each).data ?? [])
    .map((stored) => replaceAt(english, [], stored));
  return revived.find((text) => text instanceof Message) ?? english;
}

/**
 * Undoes `withMessages`. The English is what counts: a text that its message no longer gives, after
 * an edit by hand or in a later release, stays as it is stored.
 */
export function reviveMessages(record: unknown): unknown {
  if (typeof record !== 'object' || !record || !('messages' in record)) return record;
  const { messages, ...fields } = record;
  const stored = storedMessagesSchema.parse(messages);
  if (!stored) return record;
  return Object.entries(stored).reduce<unknown>(
    (revived, [path, each]) => replaceAt(revived, path.split('.'), each),
    fields,
  );
}
