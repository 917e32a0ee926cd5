import { Radio } from 'lucide-react';
import { Card } from '@/components/ui/card';
import { Code } from '@/components/ui/code';
import { EmptyState } from '@/components/ui/empty-state';
import { Notice } from '@/components/ui/notice';
import { CommandLine } from '@/components/ui/command-line';

const FLAG = '--transcripts ~/.claude/projects';

export function NotFollowing() {
  return (
    <Card>
      <EmptyState
        icon={Radio}
        title="Cosmos is not following your sessions"
        className="py-16"
        action={<CommandLine command={FLAG} label="Copy the flag" />}
      >
        Claude Code keeps a transcript of each session on this machine. From those, Cosmos can show
        which sessions wait for you, what they load and what they use. It only reads them, and no
        fork link or agent sees them. To follow them, turn following on above, or add this to{' '}
        <Code>cosmos serve</Code>:
      </EmptyState>
    </Card>
  );
}

export function ExamplesNotice() {
  return <Notice>These sessions are invented examples. To see your own, turn following on.</Notice>;
}
