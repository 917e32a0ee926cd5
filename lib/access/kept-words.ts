import { computed } from '@preact/signals-core';
import { memoize } from '@/lib/base/memoize';
import { Quotable } from '@/lib/base/text/quotable';
import type { Brain } from '@/lib/brain/brain';
import { classOfName } from './classes';
import { perViewer } from './per-viewer';
import { classOf, mayRead } from './policy';
import { REDACTED, withoutHidden } from './redaction';
import { withoutQuotations } from './seen-sessions';
import { viewpointOf, type Viewpoint } from './viewer';
import { wholeOf } from './whole';

/** With no quotation marks and no line of its own, a shorter stretch may be a common turn of phrase. */
const UNMARKED_QUOTATION = 40;

export function hostOf(anyBrain: Brain): Viewpoint {
  return viewpointOf(wholeOf(anyBrain), { kind: 'owner' });
}

/** Ledgers are left out: they hold what workers said. */
const unkeptText = perViewer(({ brain, viewer }) => {
  const isUnkept = (path: string) =>
    classOfName(path) !== 'ledger' &&
    (classOf(brain, path) === 'private' || !mayRead(brain, viewer, path));
  const inFolder = memoize((name) =>
    computed(() =>
      brain
        .under(name)
        .flatMap((file) => (isUnkept(file.path) ? file.text : []))
        .join('\n'),
    ),
  );
  const text = computed(() =>
    brain
      .topLevel()
      .flatMap((name) => inFolder(name).value || [])
      .join('\n'),
  );
  return computed(() => new Quotable(text.value));
});

/** Words as they may be kept on disk: with no quotation of the owner's private life, or of what the host may not read. */
export function keptWords(anyBrain: Brain, text: string): string {
  const host = hostOf(anyBrain);
  const unkept = unkeptText(host).value;
  const folded = unkept.replaceIn(withoutQuotations(text, [unkept]), UNMARKED_QUOTATION, REDACTED);
  return withoutHidden(host.brain, host.viewer, folded);
}
