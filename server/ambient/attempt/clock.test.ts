import { expect, onTestFinished, test, vi } from 'vitest';
import { Clock } from './clock';

test('a clock counts only the time in which it runs', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const clock = new Clock(10);
  clock.start();
  vi.advanceTimersByTime(6000);
  clock.stop();
  vi.advanceTimersByTime(86_400_000);
  clock.start();
  vi.advanceTimersByTime(3999);
  expect(clock.signal.aborted).toBe(false);
  vi.advanceTimersByTime(1);
  expect(clock.signal.aborted).toBe(true);
});
