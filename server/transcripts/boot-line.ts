/** `brain boot`, `brain boot mode work/shop`, or the same as a command. */
export const BOOT_LINE =
  /^\W*brain[ -]boot\b(?:[ \t]+mode\b[ \t:]*([\p{L}\p{N}_-]+)(?:\/([\p{L}\p{N}._-]*[\p{L}\p{N}]))?)?[\s.,;:—-]*/iu;
