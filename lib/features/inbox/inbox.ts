import { z } from 'zod';
import type { View } from '@/lib/access/feature';
import type { OpenDecision } from '@/lib/access/notice';
import type { Reader } from '@/lib/access/viewer';
import { maskText } from '@/lib/base/secrets/mask';
import { truncate } from '@/lib/base/text/lines';
import { isoOrNull } from '@/lib/base/time';
import { ledger } from '@/lib/brain/ledger';
import { mapText, type Text } from '@/lib/contract/message';
import { claimsAwaitingPerson, claimsToRelease } from '@/lib/features/claims/awaited';
import { checkChannel } from '@/lib/features/gates/tier-limits';
import { workToLand } from '@/lib/features/jobs/awaited';
import { harmfulChanges } from '@/lib/features/learning/change-evidence';
import { proposalsToDecide } from '@/lib/features/learning/notices';
import { permissionsToAnswer, sessionsAsking, sessionsWaiting } from '@/lib/features/live/awaited';
import { schedulesToMend } from '@/lib/features/workflows/steering/schedule-obstacles';
import {
  questionsToAnswer,
  runsHeldBack,
  runsNeedingWorker,
  runsToRetry,
  workToCarry,
} from '@/lib/features/workflows/views/awaited';
import { lostEdits } from './lost-edits';

/** Each gives the decisions of one sort that the reader can make now. */
const SOURCES: ((reader: Reader) => OpenDecision[])[] = [
  permissionsToAnswer,
  sessionsWaiting,
  sessionsAsking,
  questionsToAnswer,
  runsHeldBack,
  runsNeedingWorker,
  workToCarry,
  runsToRetry,
  workToLand,
  schedulesToMend,
  claimsAwaitingPerson,
  claimsToRelease,
  lostEdits,
  harmfulChanges,
  proposalsToDecide,
];

/** Derived from the brain as it is, so an item goes away with its cause and none can be lost. */
export function inboxOf({ brain, viewer }: Reader): OpenDecision[] {
  if (!viewer.human) return [];
  // A read-only link, such as a wall's, shows what awaits the person who would act on another screen.
  const person = {
    brain,
    viewer: { ...viewer, principal: { ...viewer.principal, readOnly: false } },
  };
  const read = readIds(person);
  return SOURCES.flatMap((source) => source(person))
    .filter(({ id, isDismissible }) => !(isDismissible && read.has(id)))
    .sort((a, b) => Number(!a.isBlocking) - Number(!b.isBlocking) || (b.time ?? 0) - (a.time ?? 0));
}

export const inBrief = (text: Text) => mapText(text, (each) => truncate(maskText(each), 300));

export const inboxView: View<'inbox'> = (reader) => {
  checkChannel(reader.brain, reader.viewer);
  return {
    items: inboxOf(reader).map(
      ({ id, kind, asks, run, title, project, subject, detail, link, time }) => ({
        id,
        kind,
        asks,
        run,
        title: inBrief(title),
        project: project ?? null,
        subject,
        detail: detail ? inBrief(detail) : null,
        link,
        at: isoOrNull(time),
      }),
    ),
  };
};

export const readMarks = ledger(
  'read',
  z.object({ user: z.string(), ids: z.array(z.string()) }),
  ({ viewer }: Reader, lines) => lines.filter(({ user }) => user === viewer.id),
);

export const readIds = (reader: Reader) =>
  new Set(readMarks.linesFor(reader).flatMap(({ ids }) => ids));
