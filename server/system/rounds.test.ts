import { expect, onTestFinished, test, vi } from 'vitest';
import { Rounds } from './rounds';

test('all who ask during a round share the next, and none comes after the stop', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const round = vi.fn(() => new Promise<number>((end) => setTimeout(end, 10, 100)));
  const rounds = new Rounds(round);
  void rounds.wake();
  await vi.advanceTimersByTimeAsync(5);
  expect(rounds.wake()).toBe(rounds.wake());
  expect(round).toHaveBeenCalledTimes(1);
  await vi.advanceTimersByTimeAsync(50);
  expect(round).toHaveBeenCalledTimes(2);
  await vi.advanceTimersByTimeAsync(100);
  expect(round).toHaveBeenCalledTimes(3);
  await rounds.stop();
  await rounds.wake();
  await vi.advanceTimersByTimeAsync(1000);
  expect(round).toHaveBeenCalledTimes(3);
});
