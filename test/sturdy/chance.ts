/** A repeatable source of choices. `COSMOS_SEED` moves every test of this folder to new ground. */
export function chance(seed) {
  let state = Math.imul(seed + Number(process.env.COSMOS_SEED ?? 0) * 7919, 0x9e3779b1) || 1;
  function below(bound) {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 4) % bound;
  }
  return { below, pick: (choices) => choices[below(choices.length)] };
}
