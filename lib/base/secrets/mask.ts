import { findCredentials, mayHoldCredential } from './credentials';

const MASK = /•••masked-(\d+)•••/g;

export const maskNumbered = (index: number) => `•••masked-${index + 1}•••`;

export function replaceCredentials(
  text: string,
  standIn: (value: string, index: number) => string,
): string {
  let masked = '';
  let from = 0;
  for (const [index, { start, value }] of findCredentials(text).entries()) {
    masked += text.slice(from, start) + standIn(value, index);
    from = start + value.length;
  }
  return masked + text.slice(from);
}

export function maskText(text: string): string {
  return replaceCredentials(text, (_value, index) => maskNumbered(index));
}

/** A value as JSON, with every credential masked. All that leaves the engine passes through here. */
export function maskedJson(data: unknown): string {
  const json = JSON.stringify(data);
  if (!mayHoldCredential(json)) return json;
  return JSON.stringify(data, (_key, value: unknown) =>
    typeof value === 'string' ? maskText(value) : value,
  );
}

/** Puts the credentials of `original` back in an edit of its masked form. */
export function unmask(edited: string, original: string): string {
  const credentials = findCredentials(original);
  return edited.replace(
    MASK,
    (mask, number: string) => credentials[Number(number) - 1]?.value ?? mask,
  );
}

export function countMasks(text: string): number {
  return text.match(MASK)?.length ?? 0;
}

export function withMasksAs(text: string, standIn: string): string {
  return text.replace(MASK, () => standIn);
}

/** Masks the credentials of `original` in another text, by the numbers that `unmask` expects. */
export function maskLike(text: string, original: string): string {
  return findCredentials(original).reduce(
    (masked, { value }, index) => masked.replaceAll(value, maskNumbered(index)),
    text,
  );
}

/** For new text. A numbered mask stands for a secret of the file being edited, so a write refuses it. */
export function redact(text: string): string {
  return maskText(text).replace(MASK, '(masked)');
}

/** As `redact`, for each text in JSON data. A field's name counts, as in `password: …`. */
export function redactData<Data>(data: Data): Data {
  const json = JSON.stringify(data, (field, value: unknown) =>
    typeof value === 'string' ? redactInPlace(`${field}: ${value}`, field.length + 2) : value,
  );
  return JSON.parse(json) as Data;
}

/**
 * As `redact`, for the text from `from` on. What comes before only helps to find credentials, and
 * each line keeps its number.
 */
export function redactInPlace(text: string, from = 0): string {
  let masked = '';
  let at = from;
  for (const { start, value } of findCredentials(text)) {
    const end = start + value.length;
    if (end <= at) continue;
    masked +=
      text.slice(at, start) + text.slice(Math.max(at, start), end).replace(/.+/g, '(masked)');
    at = end;
  }
  return (masked + text.slice(at)).replace(MASK, '(masked)');
}

/** Whether masking this shell command could hide a part that the shell would run. */
export function maskHidesCommand(command: string): boolean {
  return findCredentials(command).some(({ value }) => /[\s;&|`$<>]/.test(value));
}
