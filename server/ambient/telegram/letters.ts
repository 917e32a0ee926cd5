import { truncate } from '@/lib/base/text/lines';
import { briefingText } from '@/lib/contract/briefing-text';
import { givenText } from '@/lib/contract/inputs';
import { joined, say, type Catalogue, type Text } from '@/lib/contract/message';
import type { LiveRequest, SessionQuestion } from '@/lib/contract/views/live';
import type { BrainNotification } from '@/lib/contract/views/notifications';
import type { Action } from '@/lib/contract/write';
import type { EngineClient } from '@/lib/mcp/engine-client';
import type { OptionPick, Recipient } from './mailbox';

type Button = { label: Text } & ({ action: Action } | { pick: OptionPick });

export interface Letter {
  text?: Text;
  buttons?: Button[];
  recipient?: Recipient;
  /** Sent after it, each as a message of its own. */
  enclosed?: Letter[];
}

const MESSAGE_LENGTH = 4096;
/** Nobody should approve what they were not shown, so past this there is only a link. */
const LONGEST_DETAIL = 3 * MESSAGE_LENGTH;
const LABEL_LENGTH = 60;
const TOO_LONG = say('runner.too-long-to-approve');
const PERMISSION_LABELS = {
  approve: say('runner.allow-once'),
  modify: say('runner.allow-for-run'),
  reject: say('runner.deny'),
};

/** Cuts at a line end where there is one, and never inside a character. */
export function splitMessage(text: string): string[] {
  const parts: string[] = [];
  let rest = text.trim();
  while (rest.length > MESSAGE_LENGTH) {
    const lineEnd = rest.lastIndexOf('\n', MESSAGE_LENGTH);
    const inPair = /[\ud800-\udbff]/.test(rest.charAt(MESSAGE_LENGTH - 1));
    const cut = lineEnd > MESSAGE_LENGTH / 2 ? lineEnd : MESSAGE_LENGTH - Number(inPair);
    parts.push(rest.slice(0, cut));
    rest = rest.slice(cut).replace(/^\n/, '');
  }
  return [...parts, rest].filter((part) => part.trim());
}

function paragraphs(...parts: (Text | null | undefined | false)[]): Text {
  return joined(parts, '\n\n');
}

async function questionOf(engine: EngineClient, id: string) {
  return (await engine.read('ambient', { limit: 0 })).interactions.find((each) => each.id === id);
}

function questionLetter(
  question: Awaited<ReturnType<typeof questionOf>>,
  catalogue: Catalogue,
): Letter {
  if (!question?.canAnswer) return {};
  const answer = { type: 'interaction.answer', id: question.id, token: question.token } as const;
  const label = question.tool ? PERMISSION_LABELS.reject : say('runner.reject');
  const reject = { label, action: { ...answer, decision: 'reject' } } as const;
  if (question.endsInLanding) return { text: say('job-page.review-in-cosmos') };
  const deliverable =
    question.deliverable !== undefined && JSON.stringify(question.deliverable, null, 1);
  const text = paragraphs(
    question.partial && say('workflows.partly-done'),
    question.text,
    question.notShown,
    question.given && givenText(question.given, catalogue.word(say('runner.project'))),
    deliverable,
  );
  if (String(text).length > LONGEST_DETAIL) return { text: TOO_LONG, buttons: [reject] };

  if (question.tool) {
    const buttons = question.decisions.map(({ decision }) => ({
      label: PERMISSION_LABELS[decision],
      action: { ...answer, decision },
    }));
    return { text, buttons };
  }

  const [first, ...others] = question.questions;
  if (others.some(({ required }) => required) || (first?.required && !first.options)) {
    return {
      text: paragraphs(text, say('runner.questions-in-cosmos')),
      buttons: [reject],
    };
  }
  const approvals = first?.options?.map((option, index) => ({
    label: truncate(first.labels?.[index] ?? option, LABEL_LENGTH),
    answers: { [first.id]: option },
  })) ?? [{ label: say('runner.approve'), answers: undefined }];
  const buttons = approvals.map(({ label, answers }) => ({
    label,
    action: { ...answer, decision: 'approve', answers } as const,
  }));
  return { text, buttons: [...buttons, reject] };
}

async function proposalLetter(
  engine: EngineClient,
  id: string,
  catalogue: Catalogue,
): Promise<Letter> {
  const proposal = await engine.read('proposals/{id}', { id });
  const { revision, soul, kind, blocked, problem } = proposal;
  const detail = paragraphs(
    proposal.change,
    soul && `${soul.description}\n${soul.impact}`,
    ...proposal.diffs.map(({ path, patch }) => `${path}\n${patch}`),
    ...proposal.effects.map(({ text }) => text),
    blocked ?? problem,
  );
  const decide = { type: 'proposal.decide', id, revision } as const;
  const fits = String(detail).length <= LONGEST_DETAIL;
  const note = catalogue.word(say('runner.rejected-from-telegram'));
  const buttons: Button[] = [
    { label: say('runner.reject'), action: { ...decide, decision: 'reject', note } },
  ];
  if (kind === 'prose')
    buttons.unshift({
      label: say('runner.accept-as-todo'),
      action: { ...decide, decision: 'approve', asTodo: true },
    });
  else if (fits && !blocked && !problem && proposal.status === 'pending') {
    buttons.unshift({ label: say('runner.approve'), action: { ...decide, decision: 'approve' } });
  }
  return { text: fits ? detail : TOO_LONG, buttons: proposal.canDecide ? buttons : [] };
}

function optionsLetter(request: string, asked: SessionQuestion, question: number): Letter {
  const { options, multiSelect: several } = asked;
  const listed = options.map(
    ({ label, description }) => `• ${label}${description && ` — ${description}`}`,
  );
  const buttons: Button[] = options.map(({ label }, option) => ({
    label: truncate(label, LABEL_LENGTH),
    pick: { request, question, option },
  }));
  if (several) buttons.push({ label: say('telegram.choice-done'), pick: { request, question } });
  return {
    text: paragraphs(
      asked.question,
      listed.join('\n'),
      say('telegram.reply-to-question', { several }),
    ),
    buttons,
    recipient: { request, question },
  };
}

/** What cannot be answered from Telegram stays on this machine. */
function askingLetter({ id, questions, plan, decisions, notShown }: LiveRequest): Letter {
  if (!decisions.includes('allow')) return { text: notShown ?? undefined };
  if (!plan) {
    const letters = questions.map((asked, at) => optionsLetter(id, asked, at));
    const [only] = letters;
    return only && letters.length === 1 ? only : { enclosed: letters };
  }
  const fits = plan.length <= LONGEST_DETAIL;
  return {
    text: paragraphs(fits ? plan : TOO_LONG, say('telegram.reply-to-plan')),
    buttons: decisions
      .filter((decision) => fits || decision === 'deny')
      .map((decision) => ({
        label: decision === 'allow' ? say('live.approve-plan') : say('live.keep-planning'),
        action: { type: 'permission.answer', id, decision },
      })),
    recipient: { request: id },
  };
}

async function permissionLetter(engine: EngineClient, id: string, told: string): Promise<Letter> {
  const request = (await engine.read('live', { limit: 0 })).requests.find((each) => each.id === id);
  if (!request) return {};
  if (request.plan || request.questions.length > 0) return askingLetter(request);
  const { detail, notShown } = request;
  const fits = detail.length <= LONGEST_DETAIL;
  const decisions = request.decisions.filter((decision) => fits || decision === 'deny');
  // A notification is cut short, and all must be seen before it is allowed. Else it stays on this machine.
  const whole = decisions.includes('allow') && !told.includes(detail) && detail;
  return {
    text: paragraphs(whole, decisions.length === 1 && (notShown ?? TOO_LONG)),
    buttons: decisions.map((decision) => ({
      label: decision === 'allow' ? say('runner.allow') : say('runner.deny'),
      action: { type: 'permission.answer', id, decision },
    })),
  };
}

/** A notification with its detail and buttons. Undefined while a briefing waits for its summary. */
export async function letterFor(
  engine: EngineClient,
  { text, link }: BrainNotification,
  url: string,
  catalogue: Catalogue,
): Promise<Letter | undefined> {
  const named = Object.fromEntries(new URL(link, url).searchParams);
  const { interaction, proposal, request, briefing: id } = named;
  const question = interaction ? await questionOf(engine, interaction) : undefined;
  let detail: Letter = {};
  if (interaction) detail = questionLetter(question, catalogue);
  else if (request) detail = await permissionLetter(engine, request, text);
  else if (proposal) detail = await proposalLetter(engine, proposal, catalogue);
  else if (id) {
    const briefing = (await engine.read('briefings')).briefings.find((each) => each.id === id);
    if (briefing?.summarizing) return undefined;
    detail.text = paragraphs(briefing?.summary, briefing && briefingText(briefing.sections));
  }
  const run = named.run ?? question?.run;
  const job = run && (await engine.read('runs/{id}', { id: run, limit: 1 })).job && run;
  return {
    ...detail,
    text: paragraphs(text, detail.text, job && say('telegram.reply-to-job'), url + link),
    recipient: job ? { job } : detail.recipient,
  };
}
