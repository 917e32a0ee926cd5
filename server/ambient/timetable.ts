import { Cron } from 'croner';
import type { Agenda } from '@/lib/contract/views/agenda';

type Schedule = Agenda['schedules'][number];

interface Slot extends Schedule {
  at: number;
  /** What the clock said when `at` was worked out. */
  plannedAt: number;
  /** The time that last came due. */
  taken: number | undefined;
}

function plan(schedule: Schedule, now: number, taken: number | undefined): Slot {
  const cron = new Cron(schedule.cron, { timezone: schedule.timeZone });
  const nextAfter = (time: number) => cron.nextRun(new Date(time))?.getTime() ?? Infinity;
  const next = nextAfter(now);
  // A clock that is put back a little passes the same time twice.
  return { ...schedule, at: next === taken ? nextAfter(next) : next, plannedAt: now, taken };
}

/** When each schedule fires next. Times missed while the machine slept count as one. */
export class Timetable {
  private slots = new Map<string, Slot>();

  /** Follows `schedules`, and returns each start that has come due, once. */
  takeDue(schedules: Schedule[], now: number) {
    const due: { workflow: string; project?: string; at: number }[] = [];
    const slots = new Map<string, Slot>();
    for (const schedule of schedules) {
      const { workflow, project, cron, timeZone } = schedule;
      const name = JSON.stringify([workflow, project]);
      const known = this.slots.get(name);
      const holds = known?.cron === cron && known.timeZone === timeZone && known.plannedAt <= now;
      const slot = holds ? known : plan(schedule, now, known?.taken);
      if (slot.at <= now) due.push({ workflow, project, at: slot.at });
      slots.set(name, slot.at <= now ? plan(schedule, now, slot.at) : slot);
    }
    this.slots = slots;
    return due;
  }

  get nextAt(): number {
    return Math.min(...[...this.slots.values()].map(({ at }) => at));
  }
}
