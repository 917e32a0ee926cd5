import { signal } from '@preact/signals-core';
import { NO_OUTPUTS } from '@/lib/brain/host';
import type { Output } from '@/lib/contract/work';

/** Far more than the runner has jobs, so what goes belongs to a step that has ended. */
const KEPT = 64;

export class StepOutputs {
  readonly data = signal(NO_OUTPUTS);

  show(token: number, output: Output): void {
    const others = [...this.data.peek()].filter(([each]) => each !== token);
    this.data.value = new Map([...others.slice(1 - KEPT), [token, output]]);
  }
}
