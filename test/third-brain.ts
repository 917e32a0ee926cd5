import { makeBrain } from './brain';
import { smallBrain } from './small-brain';
import { layOutThirdBrain, type Layout } from './third-layout';

export { layouts, thirdBrain } from './third-layout';

/** A temporary brain of CORTEX 3. Browser tests cannot import the engine, so its files are apart. */
export function makeThirdBrain(layout: Layout, extra = {}, make = makeBrain) {
  const without = Object.fromEntries(
    Object.keys(smallBrain).map((path) => [path.split('/')[0], null]),
  );
  const brain = make(without);
  layOutThirdBrain(brain, layout, extra);
  return brain;
}
