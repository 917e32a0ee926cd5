import { signal, type Signal } from '@preact/signals-core';
import { z } from 'zod';
import { describeFault } from '@/server/system/faults';
import { readJson, writeJson } from '../../stored-json';

const KEPT = 500;

const fileSchema = z.object({
  version: z.literal(1),
  windows: z.array(z.tuple([z.string(), z.number()])),
  reminded: z.array(z.string()),
});

/** The little that hooks tell which must outlive a restart. */
export class HookMemory {
  /** By model. */
  readonly windows: Signal<ReadonlyMap<string, number>>;
  private reminded: string[];

  constructor(private readonly path: string) {
    const saved = readJson(path, fileSchema);
    this.windows = signal(new Map(saved?.windows));
    this.reminded = saved?.reminded ?? [];
  }

  noteWindow(model: string, size: number): void {
    // A transcript names the model without a suffix such as "[1m]".
    const name = model.replace(/\[.*\]$/, '');
    if (this.windows.peek().get(name) === size) return;
    this.windows.value = new Map([...this.windows.peek()].slice(-KEPT)).set(name, size);
    this.save();
  }

  /** True the first time only. */
  noteReminded(session: string): boolean {
    if (this.reminded.includes(session)) return false;
    this.reminded = [...this.reminded.slice(-KEPT), session];
    this.save();
    return true;
  }

  private save(): void {
    try {
      writeJson(this.path, {
        version: 1,
        windows: [...this.windows.peek()],
        reminded: this.reminded,
      });
    } catch (error) {
      console.error(
        `cosmos: What hooks reported could not be saved, because ${describeFault(error)}.`,
      );
    }
  }
}
