import { RuleProject } from '@/components/rule-form/make-rule-button';
import { Pager } from '@/components/ui/pager';
import { QuietLine } from '@/components/ui/section';
import { Conversation, type Turn } from '@/components/workflows/conversation/conversation';
import { setQueryParams } from '@/lib/client/location';
import { setOffset } from '@/lib/client/use-offset';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { LiveSessionView } from '@/lib/contract/views/live';
import { ContinueHere } from './continue-here';
import { PermissionRequests } from './permission-requests';
import { withinFolder } from './wording';

function turnsOf({ timeline, subagents, folder }: LiveSessionView): Turn[] {
  return timeline
    .toReversed()
    .map(({ at, kind, text, tool, failed, denied, subagent, turn }): Turn => {
      const words = kind === 'compaction' ? t('live.context-compacted') : text;
      if (tool || subagent) {
        const title = subagents.find(({ id }) => id === subagent)?.title ?? t('live.subagent');
        return {
          ...{ from: 'tool', at, failed, denied },
          tool: kind === 'subagent' ? t('live.subagent') : tool,
          text: tool ? withinFolder(text, folder) : words,
          group: subagent ? title : undefined,
        };
      }
      if (kind === 'message') return { from: 'worker', at, text, turn, name: t('live.claude') };
      return { from: kind === 'prompt' ? 'person' : 'cosmos', at, text: words, turn };
    });
}

export function SessionConversation({ session }: { session: LiveSessionView }) {
  const { id, page, transcript } = session;
  const requests =
    useView('live', { limit: 1 }).data?.requests.filter((each) => each.session === id) ?? [];
  return (
    <RuleProject value={session.project}>
      <Conversation
        turns={turnsOf(session)}
        before={
          <>
            {transcript !== 'whole' && (
              <QuietLine>
                {transcript === 'gone'
                  ? t('live.transcript-deleted')
                  : t('live.timeline-truncated')}
              </QuietLine>
            )}
            <div className="*:border-t-0 empty:hidden">
              <Pager
                page={page}
                onOffset={(offset) => {
                  // Or the page that has that turn would stay.
                  setQueryParams({ said: null });
                  setOffset(offset);
                }}
              />
            </div>
          </>
        }
      >
        {requests.length > 0 && (
          <div className="p-3">
            <PermissionRequests requests={requests} />
          </div>
        )}
        <ContinueHere session={session} />
      </Conversation>
    </RuleProject>
  );
}
