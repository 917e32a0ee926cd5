import { join } from 'node:path';
import type { ReadonlySignal } from '@preact/signals-core';
import type { LiveSessions } from '@/lib/brain/live';
import { HookSource } from './hooks/hook-source';
import type { Source, SourceContext } from './source';
import { TranscriptSource } from './transcripts/transcript-source';

/** The sessions of this machine: their transcripts, and what their hooks say. */
export class SessionSources {
  readonly hooks: HookSource;
  readonly sources: Source[] = [];
  private readonly transcripts: TranscriptSource;
  private readonly stopFollowing: () => void;

  constructor(
    { root, copyFolder, now }: SourceContext,
    followed: ReadonlySignal<string | null>,
    exampleTranscripts: string | undefined,
  ) {
    const file = join(copyFolder, 'sessions.jsonl');
    this.transcripts = new TranscriptSource(root, file, now, exampleTranscripts, copyFolder);
    this.stopFollowing = followed.subscribe((folder) =>
      this.transcripts.follow(folder ?? undefined),
    );
    this.hooks = new HookSource(root, join(copyFolder, 'hooks.json'), this.transcripts.data, now);
  }

  live(): LiveSessions {
    return this.hooks.data.value;
  }

  close(): void {
    this.stopFollowing();
    this.hooks.close();
    this.transcripts.close();
  }
}
