/**
 * The gate's own way to the whole brain, for deciding what a viewer gets of it. Lint lets nothing
 * outside `lib/access` import this.
 */
export { deriveUnfiltered as deriveFromWhole, unfiltered as wholeOf } from '@/lib/brain/unfiltered';
