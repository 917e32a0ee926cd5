// AssemblyScript, which the build compiles to WebAssembly. It checks the structure of one line of
// JSON and notes where the values of the wanted keys lie. `../json-line.ts` reads the notes.

/** For the low bits of a key's hash, whether it may be wanted. */
const WANTED: i32 = 0;
const WANTED_SIZE: i32 = 4096;
const NOTES: i32 = WANTED + WANTED_SIZE;
/** The line goes here, and the notes end here. */
export const LINE: i32 = 4 * 1024 * 1024;

/** Where one value lies. */
class Note {
  key: i32 = 0;
  /** The member or item before it. */
  previous: i32 = 0;
  start: i32 = 0;
  end: i32 = 0;
  /** Of a string, its hash. Of an object or an array, the note of its last member or item. */
  inside: u64 = 0;
}

const DEEPEST: i32 = 1000;
/** A longer string is seldom seen twice, and gets no hash. */
const LONGEST_HASHED: i32 = 200;

const SPACE: i32 = 0x20;
const QUOTE: i32 = 0x22;
const COMMA: i32 = 0x2c;
const COLON: i32 = 0x3a;
const OPEN_ARRAY: i32 = 0x5b;
const BACKSLASH: i32 = 0x5c;
const CLOSE_ARRAY: i32 = 0x5d;
const OPEN_OBJECT: i32 = 0x7b;
const CLOSE_OBJECT: i32 = 0x7d;
const BYTE_ORDER_MARK: i32 = 0xbfbbef;
const ODD_BITS: u64 = 0xaaaaaaaaaaaaaaaa;

/** Each function that passes over something gives the address after it, or this. */
const BROKEN: i32 = 0;

let lineEnd: i32 = 0;
let notesEnd: i32 = 0;

function byteAt(at: i32): i32 {
  return load<u8>(at);
}

function hash(start: i32, end: i32): u64 {
  let sum = u64(end - start);
  for (let at = start; at < end; at += 8) {
    const word = load<u64>(at) << (8 * max(0, at + 8 - end));
    sum = (sum ^ word ^ (word >> 32)) * 0x9e3779b97f4a7c15;
    sum ^= sum >> 32;
  }
  return sum;
}

function backslashesAt(at: i32): u64 {
  return u64(i8x16.bitmask(i8x16.eq(v128.load(at), i8x16.splat(i8(BACKSLASH)))));
}

/** A quote ends a string, and a control byte breaks it: a crash can leave zeros over two records. */
function stopsAt(at: i32): u64 {
  const bytes = v128.load(at);
  const controls = i8x16.lt_u(bytes, i8x16.splat(i8(SPACE)));
  return u64(i8x16.bitmask(v128.or(controls, i8x16.eq(bytes, i8x16.splat(i8(QUOTE))))));
}

/** From its opening quote. Most of a transcript's bytes pass through this loop. */
function passString(start: i32): i32 {
  /** Bit 0 is set if the block before ended in a backslash that escapes this block's first byte. */
  let carry: u64 = 0;
  for (let at = start + 1; at < lineEnd; at += 32) {
    // One bit for each of 32 bytes.
    const backslashes = (backslashesAt(at) | (backslashesAt(at + 16) << 16)) & ~carry;
    // In a row of backslashes, every second byte is escaped. The subtraction finds them for all
    // rows at once, whether a row begins on an odd bit or an even one. The method is simdjson's.
    const rows = (((backslashes << 1) | ODD_BITS) - backslashes) ^ ODD_BITS;
    const escaped = (rows ^ backslashes) | carry;
    const stops = (stopsAt(at) | (stopsAt(at + 16) << 16)) & ~escaped;
    if (stops) {
      const stop = at + i32(ctz(stops));
      return stop < lineEnd && byteAt(stop) == QUOTE ? stop + 1 : BROKEN;
    }
    carry = escaped >> 32;
  }
  return BROKEN;
}

/** A number, true, false or null. Its spelling is checked only if it is read. */
function passWord(start: i32): i32 {
  let at = start;
  for (let byte = byteAt(at); at < lineEnd; byte = byteAt(++at))
    if (byte <= QUOTE || byte == COMMA || byte == CLOSE_ARRAY || byte == CLOSE_OBJECT) break;
  return at == start ? BROKEN : at;
}

function passSpace(start: i32): i32 {
  let at = start;
  while (byteAt(at) <= SPACE && byteAt(at) != 0) at++;
  return at;
}

/** Zero if there is no room for it. */
function addNote(parent: i32, key: i32): i32 {
  const address = notesEnd;
  notesEnd += offsetof<Note>();
  if (notesEnd > LINE) return 0;
  const note = changetype<Note>(address);
  note.key = key;
  note.previous = i32(changetype<Note>(parent).inside);
  note.inside = 0;
  changetype<Note>(parent).inside = address;
  return address;
}

/** An object or an array, from its bracket. With no `note`, nothing in it is noted. */
function passNested(start: i32, note: i32, depth: i32): i32 {
  const isObject = byteAt(start) == OPEN_OBJECT;
  const close = isObject ? CLOSE_OBJECT : CLOSE_ARRAY;
  let at = passSpace(start + 1);
  if (byteAt(at) == close) return at + 1;
  while (true) {
    let key = 0;
    if (isObject) {
      const keyEnd = byteAt(at) == QUOTE ? passString(at) : BROKEN;
      if (keyEnd == BROKEN) return BROKEN;
      if (note) key = i32(hash(at + 1, keyEnd - 1));
      at = passSpace(keyEnd);
      if (byteAt(at) != COLON) return BROKEN;
      at = passSpace(at + 1);
    }
    const isWanted = note && (!isObject || byteAt(WANTED + (key & (WANTED_SIZE - 1))));
    at = passValue(at, isWanted ? addNote(note, key) : 0, depth + 1);
    if (at == BROKEN) return BROKEN;
    at = passSpace(at);
    if (byteAt(at) == close) return at + 1;
    if (byteAt(at) != COMMA) return BROKEN;
    at = passSpace(at + 1);
  }
}

function passValue(start: i32, note: i32, depth: i32): i32 {
  const first = byteAt(start);
  let end = BROKEN;
  if (first == QUOTE) end = passString(start);
  else if (first != OPEN_OBJECT && first != OPEN_ARRAY) end = passWord(start);
  else if (depth < DEEPEST) end = passNested(start, note, depth);
  if (!note || end == BROKEN) return end;
  changetype<Note>(note).start = start;
  changetype<Note>(note).end = end;
  if (first == QUOTE && end - start <= LONGEST_HASHED)
    changetype<Note>(note).inside = hash(start, end);
  return end;
}

/** Makes the `length` bytes at `LINE` a wanted key, and gives the number that its notes will carry. */
export function want(length: i32): i32 {
  const key = i32(hash(LINE, LINE + length));
  store<u8>(WANTED + (key & (WANTED_SIZE - 1)), 1);
  return key;
}

/** The note of the `length` bytes at `LINE`, or zero if they are not one whole value. */
export function scan(length: i32): i32 {
  lineEnd = LINE + length;
  // Neither a space nor a bracket, so that nothing is looked for past it.
  store<u8>(lineEnd, 0xff);
  notesEnd = NOTES + offsetof<Note>();
  changetype<Note>(NOTES).inside = 0;
  const isMarked = (load<i32>(LINE) & 0xffffff) == BYTE_ORDER_MARK;
  const end = passValue(passSpace(isMarked ? LINE + 3 : LINE), NOTES, 0);
  return end != BROKEN && notesEnd <= LINE && passSpace(end) == lineEnd ? NOTES : 0;
}

/** The note of an object's last member with this key, or zero. */
export function member(object: i32, key: i32): i32 {
  if (!object || byteAt(changetype<Note>(object).start) != OPEN_OBJECT) return 0;
  let note = i32(changetype<Note>(object).inside);
  while (note && changetype<Note>(note).key != key) note = changetype<Note>(note).previous;
  return note;
}
