import { Cron } from 'croner';
import type { Agenda } from '@/lib/contract/views/workflows';

interface Slot {
  cron: string;
  at: number;
}

const nextAfter = (cron: string, now: number) =>
  new Cron(cron).nextRun(new Date(now))?.getTime() ?? Infinity;

/** When each schedule fires next. Times missed while the machine slept count as one. */
export class Timetable {
  private slots = new Map<string, Slot>();

  /** Follows `schedules`, and returns each start that has come due, once. */
  takeDue(schedules: Agenda['schedules'], now: number) {
    const due: { workflow: string; at: number }[] = [];
    const slots = new Map<string, Slot>();
    for (const { workflow, cron } of schedules) {
      const known = this.slots.get(workflow);
      const at = known?.cron === cron ? known.at : nextAfter(cron, now);
      if (at <= now) due.push({ workflow, at });
      slots.set(workflow, { cron, at: at <= now ? nextAfter(cron, now) : at });
    }
    this.slots = slots;
    return due;
  }

  get nextAt(): number {
    return Math.min(...[...this.slots.values()].map(({ at }) => at));
  }
}
