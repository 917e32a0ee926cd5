import clsx from 'clsx';
import { Plus } from 'lucide-react';
import { useCallback, useEffect, useState } from 'react';
import { Words } from './words';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { Notice } from '@/components/ui/notice';
import { loadToast } from '@/components/write/toasts';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { write } from '@/lib/client/write';
import { AgentChoice, agentParam } from './agent-choice';
import { GiveDialog, type Choices } from './give-dialog';
import type { OpenTodo } from './open-todos';

interface AgentProps extends OpenTodo {
  /** Tells which agent is on screen: '' for none, undefined while there is none to show. */
  onAgent(id: string, agent: string | undefined): void;
}

function TodoAgent({ id, todo: { path, line }, onAgent }: AgentProps) {
  const [chosen, choose] = useState<string>();
  const { data, error } = useView(
    'new-job',
    { path, line, agent: agentParam(chosen) },
    { keepPrevious: true },
  );
  const agent = data && (chosen ?? data.suggested ?? '');
  useEffect(() => onAgent(id, agent), [id, agent, onAgent]);
  if (error) return <Notice tone="danger">{error.message}</Notice>;
  return <AgentChoice job={data} chosen={chosen} onChoose={choose} />;
}

interface Props {
  project: string;
  open: OpenTodo[];
  /** The id of the one to begin with. Without it, the form lists them all. */
  first?: string;
  onClose(): void;
}

/** Gives to-dos to agents, each as a job of its own. */
export default function GiveTodos({ project, open, first, onClose }: Props) {
  const [ticked, setTicked] = useState(first ? [first] : []);
  const [listsAll, setListsAll] = useState(!first);
  const [agents, setAgents] = useState<Record<string, string | undefined>>({});
  const onAgent = useCallback<AgentProps['onAgent']>(
    (id, agent) => setAgents((now) => ({ ...now, [id]: agent })),
    [],
  );
  const tick = (id: string, on: boolean) =>
    setTicked((now) => (on ? [...now, id] : now.filter((each) => each !== id)));
  const isCovered = ({ parent = '' }: OpenTodo) => ticked.includes(parent);
  const chosen = open.filter((each) => ticked.includes(each.id) && !isCovered(each));

  async function give(choices: Choices) {
    for (const { id, todo } of chosen) {
      const { path, line, revision } = todo;
      const agent = agents[id] || undefined;
      const result = await write({
        action: { type: 'run.start', todo: { path, line, revision }, project, agent, ...choices },
      });
      if (!result.ok) return result.message;
      tick(id, false);
    }
    onClose();
    (await loadToast()).success(t('give.given', { count: chosen.length }));
  }

  return (
    <GiveDialog
      project={project}
      ready={chosen.length > 0 && chosen.every(({ id }) => agents[id] !== undefined)}
      status={listsAll ? t('give.count', { count: chosen.length }) : undefined}
      onGive={give}
      onClose={onClose}
    >
      <ul aria-label={t('projects.to-dos')} className="divide-y rounded-md border empty:hidden">
        {(listsAll ? open : chosen).map((each) => {
          const { id, todo } = each;
          const words = (
            <span className="min-w-0 text-sm font-medium wrap-anywhere">
              <Words text={todo.text} />
            </span>
          );
          return (
            <li
              key={id}
              className={clsx('grid grid-cols-1 px-3', listsAll && todo.nested && 'pl-8')}
            >
              {listsAll ? (
                <Checkbox
                  className="py-2"
                  autoFocus={id === first}
                  checked={ticked.includes(id) || isCovered(each)}
                  disabled={isCovered(each)}
                  onChange={(on) => tick(id, on)}
                >
                  {words}
                </Checkbox>
              ) : (
                <p className="py-2">{words}</p>
              )}
              {chosen.includes(each) && (
                <div className="pb-3">
                  <TodoAgent {...each} onAgent={onAgent} />
                </div>
              )}
            </li>
          );
        })}
      </ul>
      {!listsAll && open.some((each) => !chosen.includes(each) && !isCovered(each)) && (
        <Button
          size="sm"
          variant="ghost"
          icon={Plus}
          className="-mt-2 justify-self-start"
          onClick={() => setListsAll(true)}
        >
          {t('give.add-others')}
        </Button>
      )}
    </GiveDialog>
  );
}
