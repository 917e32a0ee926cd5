import { computed } from '@preact/signals-core';
import { memoize } from '@/lib/base/memoize';
import { deriveEach } from '@/lib/brain/derive';
import { NO_OUTPUTS, type Outputs } from '@/lib/brain/host';
import type { Output } from '@/lib/contract/work';
import { classOfName } from './classes';
import { perViewer } from './per-viewer';
import { mayRead } from './policy';
import { withoutHidden } from './redaction';
import { foldingFor, withoutQuotations } from './seen-sessions';
import { seesSessions, type Viewpoint } from './viewer';

const REMEMBERED_PIECES = 5000;

/**
 * A command does not say what it has read, so its words are held against every file that the viewer
 * may not read. Ledgers are left out: they hold what workers said, which the viewer may see.
 */
export const hiddenTextOf = (viewpoint: Viewpoint) => hiddenTexts(viewpoint).value;

const hiddenTexts = perViewer(({ brain, viewer }) =>
  computed(() => {
    const text = brain
      .under('')
      .filter(({ path }) => classOfName(path) !== 'ledger' && !mayRead(brain, viewer, path))
      .map((file) => file.text)
      .join('\n');
    // An output comes several times a second, with nearly the same lines.
    return { includes: memoize((piece) => text.includes(piece), REMEMBERED_PIECES) };
  }),
);

/** Only the person who serves the brain watches its workers. */
export function seenOutputs(whole: Viewpoint): () => Outputs {
  const { brain, viewer } = whole;
  if (!seesSessions(viewer)) return () => NO_OUTPUTS;
  const { action } = foldingFor(whole);
  const shown = (text: string) =>
    withoutHidden(brain, viewer, withoutQuotations(text, [hiddenTextOf(whole)]));
  function shownTarget(tool: string, target: string) {
    const { words, paths } = action({ tool, paths: [], words: target });
    return words === undefined ? paths.join(' ') : shown(words);
  }
  const seen = deriveEach(
    ({ text, tools, parts, toolCount, costUsd, session }: Output): Output => ({
      ...{ toolCount, costUsd, session },
      text: shown(text),
      tools: tools.map(({ name, target }) => ({ name, target: shownTarget(name, target) })),
      parts: parts.map(({ at, tool, text }) => ({
        ...{ at, tool },
        text: tool === null ? shown(text) : shownTarget(tool, text),
      })),
    }),
  );
  return () => ({
    of(run, token) {
      const output = brain.outputs().of(run, token);
      return output && seen(output);
    },
  });
}
