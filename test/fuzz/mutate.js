// Seeded damage to valid inputs, which reaches far deeper into a reader than noise does.

const below = (random, limit) => Math.floor(random() * limit);
export const pick = (random, items) => items[below(random, items.length)];

/** A few edits. `pieces` mean something to the reader. */
export function mutateText(random, text, pieces) {
  for (let left = 1 + below(random, 4); left > 0; left--) {
    const at = below(random, text.length + 1);
    const from = below(random, text.length);
    const [head, tail] = [text.slice(0, at), text.slice(at)];
    const piece = pick(random, pieces);
    const length = 1 + below(random, 24);
    // Repeats make the depth and the length at which recursion and quadratic work show.
    const times = pick(random, [2, 40, 3000]);
    text = pick(random, [
      () => head + tail.slice(length),
      () => head + piece + tail,
      () => head + piece + tail.slice(length),
      () => head + text.slice(from, from + 4 * length) + tail,
      () => head + tail.slice(0, length).repeat(times) + tail,
      () => head + piece.repeat(times) + tail,
      () => head,
    ])();
  }
  return text;
}

const EDGE_BYTES = [0, 1, 2, 0x7f, 0x80, 0xc0, 0xdf, 0xff];

export function mutateBytes(random, original) {
  const bytes = Buffer.from(original);
  for (let left = 1 + below(random, 4); left > 0; left--) {
    const at = below(random, bytes.length - 8);
    const from = below(random, bytes.length - 8);
    pick(random, [
      () => (bytes[at] ^= 1 << below(random, 8)),
      () => (bytes[at] += pick(random, [-1, 1])),
      () => (bytes[at] = below(random, 32)),
      () => bytes.fill(pick(random, EDGE_BYTES), at, at + pick(random, [1, 2, 4])),
      () => bytes.copy(bytes, at, from, from + 8),
    ])();
  }
  return random() < 0.05 ? bytes.subarray(0, below(random, bytes.length)) : bytes;
}
