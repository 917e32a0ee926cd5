import { computed } from '@preact/signals-core';
import { deriveEach } from '@/lib/brain/derive';
import {
  NO_SESSIONS,
  type LiveSessions,
  type Moment,
  type PermissionRequest,
  type SessionOutline,
  type Timeline,
  type ToolAction,
  type TranscriptDigest,
} from '@/lib/brain/live';
import { normalizePath } from '@/lib/brain/paths';
import { NOTHING_SAID } from '@/lib/brain/said';
import { say } from '@/lib/contract/message';
import { mapAsking, QUESTION_TOOL, textsOfAsking, type Asking } from '@/lib/contract/question-tool';
import { classOfName } from './classes';
import { CORE_LABEL } from './names';
import { mayRead } from './policy';
import { REDACTED, shownId, withoutHidden } from './redaction';
import { hiddenFileNamedBy, seenPermission, wordsOfCommand } from './seen-permission';
import { seesSessions, type Viewpoint } from './viewer';
/** A stretch of a message this long that stands in a hidden file is a quotation of it. */
const QUOTATION_LENGTH = 24;

/** What stands around a quotation: a list's or a diff's sign, a line number, an ellipsis. */
const AROUND_QUOTATION = /^(?:\s*\d+[\t→])?[\s>*#+-]*|(?<![\s*.…])[\s*.…]+$/g;

export function withoutQuotations(text: string, sources: { includes(piece: string): boolean }[]) {
  const isQuoted = (piece: string) =>
    piece.length >= QUOTATION_LENGTH && sources.some((source) => source.includes(piece));
  return text.replace(/[^\n"«»“”`:]+/g, (piece) =>
    isQuoted(piece.replace(AROUND_QUOTATION, '')) ? ` ${REDACTED}` : piece,
  );
}

/** Folds what a transcript tells of the files that the viewer may not read. */
export function foldingFor({ brain, viewer }: Viewpoint) {
  const isHidden = (path: string) =>
    normalizePath(path) === undefined
      ? classOfName(path.replaceAll('\\', '/')) === 'secret'
      : !mayRead(brain, viewer, path);
  const shownPath = (path: string) => (isHidden(path) ? CORE_LABEL : path);

  const namesHidden = (word: string) =>
    classOfName(word) === 'secret' || !!hiddenFileNamedBy({ brain, viewer }, word);

  function action({ tool, paths, words }: ToolAction): ToolAction {
    const shown = [...new Set(paths.map(shownPath))];
    // The words of a command that touches a hidden file may be that file's text, as with sed or grep.
    if (shown.includes(CORE_LABEL)) return { tool, paths: shown };
    if (wordsOfCommand(words ?? '').some(namesHidden))
      return { tool, paths: [...shown, CORE_LABEL] };
    return { tool, paths: shown, words: words && withoutHidden(brain, viewer, words) };
  }

  /** A model quotes what it has read. Its own words about a hidden file cannot be told from others. */
  function textsAfter(reads: string[]): (text: string | undefined) => string | undefined {
    const hiddenTexts = reads.filter(isHidden).flatMap((path) => brain.file(path)?.text || []);
    return (text) => text && withoutQuotations(withoutHidden(brain, viewer, text), hiddenTexts);
  }

  return { shownPath, action, textsAfter };
}

/** The sessions as the person at this machine sees them. A field that is not named here does not show. */
export function seenSessions(whole: Viewpoint): () => LiveSessions {
  const { brain, viewer } = whole;
  if (!seesSessions(viewer)) return () => NO_SESSIONS;
  const { shownPath, action, textsAfter } = foldingFor(whole);

  const live = () => brain.live();
  const textsOf = (session: string, named: string[] = []) =>
    textsAfter([
      ...named,
      ...live()
        .digests(session)
        .flatMap(({ reads }) => Object.keys(reads)),
    ]);

  /** A question is the model's own prose, and may quote what it has read. */
  function seenAction(done: ToolAction, session: string): ToolAction {
    const shown = action(done);
    return done.tool === QUESTION_TOOL ? { ...shown, words: textsOf(session)(shown.words) } : shown;
  }

  const seenFiles = deriveEach((digest: TranscriptDigest) => {
    const [reads, edits]: [TranscriptDigest['reads'], TranscriptDigest['edits']] = [{}, {}];
    for (const [path, read] of Object.entries(digest.reads)) {
      const shown = shownPath(path);
      const { count = 0, tokens = 0 } = reads[shown] ?? {};
      reads[shown] = { ...read, count: count + read.count, tokens: tokens + read.tokens };
    }
    for (const [path, count] of Object.entries(digest.edits)) {
      const shown = shownPath(path);
      edits[shown] = (edits[shown] ?? 0) + count;
    }
    return { reads, edits };
  });

  const seenWords = deriveEach((digest: TranscriptDigest) => {
    const text = textsAfter(Object.keys(digest.reads));
    return {
      title: text(digest.title),
      topic: text(digest.topic),
      lastMessage: text(digest.lastMessage),
      closingQuestion: digest.closingQuestion && {
        text: text(digest.closingQuestion.text) ?? '',
        at: digest.closingQuestion.at,
      },
      lastAction: digest.lastAction && seenAction(digest.lastAction, digest.session),
    };
  });

  /** Folding is costly, and a page shows few of the sessions. */
  class FoldedOnUse {
    readonly #digest: TranscriptDigest;
    constructor(digest: TranscriptDigest) {
      this.#digest = digest;
    }
    get reads() {
      return seenFiles(this.#digest).reads;
    }
    get edits() {
      return seenFiles(this.#digest).edits;
    }
    get title() {
      return seenWords(this.#digest).title;
    }
    get topic() {
      return seenWords(this.#digest).topic;
    }
    get lastMessage() {
      return seenWords(this.#digest).lastMessage;
    }
    get closingQuestion() {
      return this.#digest.closingQuestion && seenWords(this.#digest).closingQuestion;
    }
    get lastAction() {
      return seenWords(this.#digest).lastAction;
    }
  }

  const seenDigest = deriveEach((digest: TranscriptDigest): TranscriptDigest => {
    return Object.assign(new FoldedOnUse(digest), {
      session: digest.session,
      subagent: digest.subagent,
      folder: digest.folder,
      branch: digest.branch,
      model: digest.model,
      warmUp: digest.warmUp,
      startedAt: digest.startedAt,
      lastAt: digest.lastAt,
      turn: digest.turn,
      usage: digest.usage,
      contextTokens: digest.contextTokens,
      costUsd: digest.costUsd,
      inBrain: digest.inBrain,
      type: digest.type,
      project: digest.project,
      bootTokens: digest.bootTokens,
      claim: digest.claim && shownId(whole, digest.claim),
    });
  });

  function timeline(session: string): Timeline | undefined {
    const found = brain.live().timeline(session);
    if (!found) return undefined;
    const text = textsOf(session);
    const moments = found.moments.map((moment): Moment => ({
      at: moment.at,
      kind: moment.kind,
      failed: moment.failed,
      denied: moment.denied,
      subagent: moment.subagent,
      // Folding is costly, and a page shows few of a session's moments.
      get text() {
        return text(moment.text);
      },
      get action() {
        return moment.action && seenAction(moment.action, session);
      },
    }));
    return { moments, context: found.context, partial: found.partial, resume: found.resume };
  }

  /** It is prose, folded as a message is. A file that it names counts as read, since its transcript may not be followed. */
  function seenAsking({ session, permission }: PermissionRequest, asked: Asking) {
    const named = textsOfAsking(asked)
      .flatMap(wordsOfCommand)
      .flatMap((word) => hiddenFileNamedBy(whole, word.replace(/^\W+(?=\w)|\W+$/g, '')) ?? []);
    const fold = textsOf(session, [...new Set(named)]);
    const { plan, questions } = mapAsking(asked, (text) => fold(text) ?? '');
    const words = questions?.map(({ question }) => question).join(' ') ?? '';
    const { tool, gap: cause } = permission;
    return {
      permission: { tool, target: words, detail: words, fingerprint: '' },
      asking: { plan, questions },
      notShown: cause ? say('live.not-shown', { cause }) : null,
    };
  }

  function seenRequest(request: PermissionRequest): PermissionRequest {
    const { id, session, at, held, permission, located, asking } = request;
    const harmless = { id, session, at, held };
    if (asking) return { ...harmless, ...seenAsking(request, asking) };
    const { notShown, ...shown } = seenPermission(whole, permission, located);
    const asked = (text: string) =>
      (shown.tool === QUESTION_TOOL && textsOf(session)(text)) || text;
    const [target, detail] = [asked(shown.target), asked(shown.detail)];
    return { ...harmless, permission: { ...shown, target, detail, fingerprint: '' }, notShown };
  }

  function seenOutline(outline: SessionOutline): SessionOutline {
    const { id, program, startedAt, lastAt, inBrain, type, project, usage, main } = outline;
    const claim = outline.claim && shownId(whole, outline.claim);
    return { id, program, startedAt, lastAt, inBrain, type, project, claim, usage, main };
  }

  const past = computed(() => live().past().map(seenOutline));
  const requests = computed(() => live().requests.map(seenRequest));
  const sessions: LiveSessions = {
    get following() {
      return live().following;
    },
    get examples() {
      return live().examples;
    },
    get trouble() {
      return live().trouble;
    },
    get progress() {
      return live().progress;
    },
    get presence() {
      return live().presence;
    },
    get windows() {
      return live().windows;
    },
    get requests() {
      return requests.value;
    },
    find: (query) => live().find(query).map(seenOutline),
    current: () => live().current().map(seenOutline),
    past: () => past.value,
    digests: (session) => live().digests(session).map(seenDigest),
    whoDid: (query) => live().whoDid(query),
    timeline,
    said: NOTHING_SAID,
  };
  return () => sessions;
}
