import type { Page } from '@playwright/test';

/** Call before the page loads. The result reads the draw calls so far, by frame; a frame starts with a clear. */
export async function countDraws(page: Page) {
  await page.addInitScript(() => {
    const frames: number[] = [];
    Object.assign(window, { drawnFrames: frames });
    const context = WebGL2RenderingContext.prototype;
    for (const name of [
      'clear',
      'drawArrays',
      'drawElements',
      'drawArraysInstanced',
      'drawElementsInstanced',
    ] as const) {
      const original = context[name];
      context[name] = function (this: WebGL2RenderingContext, ...args: unknown[]) {
        frames.push(name === 'clear' ? 0 : (frames.pop() ?? 0) + 1);
        Reflect.apply(original, this, args);
      };
    }
  });
  return () => page.evaluate<number[]>('drawnFrames');
}
