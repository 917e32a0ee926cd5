import { computed, untracked, type ReadonlySignal } from '@preact/signals-core';
import { NO_SESSIONS, SILENT_SESSION, type LiveSessions } from '@/lib/brain/live';
import { HookSource } from './hooks/hook-source';
import type { Source, SourceContext } from './source';
import { Places } from './transcripts/places';
import { Timelines } from './transcripts/timelines';
import { TranscriptSource } from './transcripts/transcript-source';

/** The sessions of this machine: their transcripts, and what their hooks say. */
export class SessionSources {
  readonly hooks: HookSource;
  readonly sources: Source[];
  private readonly sessions: LiveSessions;

  constructor(
    context: SourceContext,
    followed: ReadonlySignal<string | null>,
    examples: string | undefined,
  ) {
    const places = new Places(context.root, context.copyFolder);
    const transcripts = new TranscriptSource(context, places, followed, examples);
    const running = computed(
      () => transcripts.data.value?.processes.presence.value ?? NO_SESSIONS.presence,
    );
    const rows = () => transcripts.data.value?.rows;
    const digests = (session: string) => rows()?.digests(session) ?? [];
    const hooks = (this.hooks = new HookSource(context, places, running, digests));
    this.sources = [transcripts, hooks];

    const timelines = new Timelines(places);
    const current = computed(() => {
      const recent = rows()?.find({ from: context.now() - SILENT_SESSION }) ?? [];
      const silent = [...hooks.data.value]
        .filter(([id, { status }]) => status !== 'ended' && !recent.some((each) => each.id === id))
        .flatMap(([id]) => rows()?.find({ id }) ?? []);
      return [...recent, ...silent].sort((a, b) => b.lastAt - a.lastAt);
    });
    const currentIds = () => current.value.map(({ id }) => id).sort();
    const pastVersion = computed(() =>
      JSON.stringify([currentIds(), rows()?.revisionExcept(currentIds())]),
    );
    const past = computed(() => {
      void pastVersion.value;
      const found = rows();
      return untracked(() => found?.except(currentIds()) ?? []);
    });

    this.sessions = {
      get following() {
        return !!followed.value;
      },
      get examples() {
        return !followed.value && !!examples;
      },
      get trouble() {
        return transcripts.trouble.value ?? hooks.trouble.value;
      },
      get progress() {
        return transcripts.data.value?.progress.value;
      },
      get presence() {
        return hooks.data.value;
      },
      get windows() {
        return hooks.memory.windows.value;
      },
      get requests() {
        return hooks.requests.open.value;
      },
      find: (query) => rows()?.find(query) ?? [],
      current: () => current.value,
      past: () => past.value,
      digests,
      timeline: (session) => timelines.of(session, rows()?.filesOf(session) ?? []),
    };
  }

  live(): LiveSessions {
    return this.sessions;
  }

  close(): void {
    for (const source of this.sources) source.close();
  }
}
