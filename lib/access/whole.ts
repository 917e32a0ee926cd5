import type { Brain } from '@/lib/brain/brain';
import { unfiltered } from '@/lib/brain/unfiltered';

/**
 * The gate's own way to the whole brain, for deciding what a viewer gets of it. Lint lets nothing
 * outside `lib/access` import this.
 */
export const wholeOf = (brain: Brain): Brain => unfiltered(brain);
