import { maskText } from '@/lib/base/secrets/mask';
import { truncate } from '@/lib/base/text/lines';
import { findQuote } from '@/lib/base/text/quotes';
import { iso } from '@/lib/base/time';
import type { RunEvent } from '@/lib/brain/runs/events';
import { reviewersOf } from '@/lib/brain/runs/opinions';
import { isQuestion } from '@/lib/brain/runs/questions';
import type { Run } from '@/lib/brain/runs/run';
import { fieldsOf, payloadOf, runById } from '@/lib/brain/runs/runs';
import { NOTHING_FOUND, type Answer, type Citation } from '@/lib/contract/views/answers';
import type { View } from '../feature';
import { keptWords } from '../kept-words';
import { shownData } from '../redaction';
import { seesSessions, type Reader } from '../viewer';
import { wholeOf } from '../whole';
import { citationsIn, citesHidden, type GivenCitation } from './citations';
import { seenSaid } from './seen-said';

const MOST_ANSWERS = 50;
const LONGEST_TITLE = 80;

function checkedInFile({ brain }: Reader, path: string, quote: string): Citation {
  const file = brain.file(path);
  const text = maskText(file?.text ?? '');
  const at = findQuote(text, quote);
  if (at === undefined) return { state: 'not-found', title: path, path: file?.path };
  return { state: 'checked', title: path, path, line: text.slice(0, at).split('\n').length };
}

/** A worker may give a job's id as a session's. */
function checkedInSession(reader: Reader, id: string | undefined, quote: string): Citation {
  const said = seenSaid(reader);
  const found = [...said.conversations().values()].find((each) => each.id === id);
  if (!found) return { state: 'not-found', title: id };
  const { turn } =
    said.turns(found.document).find(({ text }) => findQuote(text, quote) !== undefined) ?? {};
  const name = keptWords(reader.brain, found.title ?? found.topic ?? '') || found.id;
  const title = truncate(name.replace(/\s+/g, ' '), LONGEST_TITLE);
  return { state: turn === undefined ? 'not-found' : 'checked', title, [found.kind]: id, turn };
}

function checked(reader: Reader, given: GivenCitation): Citation {
  const { path, session, quote = '' } = given;
  if (citesHidden(wholeOf(reader.brain), reader.viewer, given)) return { state: 'withheld' };
  const source = path
    ? checkedInFile(reader, path, quote)
    : checkedInSession(reader, session, quote);
  return { ...source, quote: shownData(reader, quote) };
}

function seenAnswer(reader: Reader, run: Run, event: RunEvent): Answer {
  const brain = wholeOf(reader.brain);
  const { result } = fieldsOf(brain, run, event);
  const words = result?.summary ?? result?.text ?? result;
  const text = typeof words === 'string' ? words : '';
  const citations = citationsIn(result).map((given) => checked(reader, given));
  const followUp = run.events.findLast(
    ({ type, seq }) => type === 'intervention' && seq < event.seq,
  );
  const question = followUp ? fieldsOf(brain, run, followUp).note : run.inputs?.task;
  const isCited = citations.some(({ state }) => state === 'checked');
  const saysNothing =
    text.replace(/^\W+/, '').toUpperCase().startsWith(NOTHING_FOUND) || !text.trim();
  return {
    seq: event.seq,
    at: iso(event.at),
    ...shownData(reader, { question: String(question ?? ''), text: text.trim() || NOTHING_FOUND }),
    support: saysNothing ? 'nothing' : isCited ? 'cited' : 'unsupported',
    citations,
  };
}

/** Citations are checked when they are read, so one whose source has changed since says so. */
export const answersView: View<'answers'> = (request) => {
  if (!seesSessions(request.viewer)) return { workers: [], answers: [] };
  const brain = wholeOf(request.brain);
  const id = request.query.get('run');
  const run = id ? runById(brain, id) : undefined;
  const answers =
    run && isQuestion(run)
      ? run.events
          // Only the copy that asked has the words.
          .filter((event) => event.type === 'return' && payloadOf(brain, run, event))
          .slice(-MOST_ANSWERS)
          .map((event) => seenAnswer(request, run, event))
      : [];
  return { workers: reviewersOf(brain), answers };
};
