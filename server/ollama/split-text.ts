/** What the context has left beside the instructions and the reply, at a cautious two bytes a token. */
export const PROMPT_BYTES = 5600;

/** Pieces of at most `maxBytes` of UTF-8, cut after a line or a word where one is near. */
export function splitText(text: string, maxBytes: number): string[] {
  const bytes = Buffer.from(text);
  const pieces: string[] = [];
  for (let from = 0; from < bytes.length;) {
    const to = from + lengthOfPiece(bytes.subarray(from), maxBytes);
    pieces.push(bytes.toString('utf8', from, to));
    from = to;
  }
  return pieces;
}

function lengthOfPiece(bytes: Buffer, maxBytes: number): number {
  if (bytes.length <= maxBytes) return bytes.length;
  for (const separator of ['\n', ' ']) {
    const at = bytes.subarray(0, maxBytes).lastIndexOf(separator);
    if (at > maxBytes / 2) return at + 1;
  }
  let length = maxBytes;
  while (continuesCharacter(bytes.readUInt8(length))) length--;
  return length;
}

const continuesCharacter = (byte: number) => byte >> 6 === 0b10;
