import type { Brain, BrainFile } from './brain';

export function nowFile(brain: Brain): BrainFile | undefined {
  return brain.file('now.md') ?? brain.file('brain/now.md');
}
