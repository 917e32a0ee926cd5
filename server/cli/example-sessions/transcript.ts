import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import path from 'node:path';
import { SECOND } from '@/lib/base/time';
import { BOOTS, type Step, type Story } from './stories';

const ALWAYS_READ = 'KERNEL.md PATHS.md brain-compose.local.yml';
const FIRST_CONTEXT = 17_000;
const BYTES_PER_TOKEN = 3;

const hashOf = (text: string) => createHash('sha256').update(text).digest('hex');

/** Stands in for chance, so that every start tells the same stories. */
export const between = (low: number, high: number, seed: string) =>
  low + (parseInt(hashOf(seed).slice(0, 8), 16) % (high - low + 1));

export const idOf = ({ title }: Story) =>
  hashOf(title).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');

function bootOf({ mode }: Story): Step[] {
  const [type = '', project] = mode.split('/');
  const ofProject = project ? ` projets/${project}.md todo/${project}.md` : '';
  const files = `${ALWAYS_READ} ${BOOTS[type]}${ofProject}`.split(' ');
  return [
    `ask brain boot mode ${mode}`,
    ...files.map((file): Step => `read ${file}`),
    'say Booted. What shall we do?',
  ];
}

interface Telling {
  /** The brain's folder. */
  root: string;
  endsAt: number;
  /** Its last tool has not answered, or Claude Code has left. Otherwise it ends between turns. */
  ending?: 'in-tool' | 'left';
}

/** A story as Claude Code would have written it: the text of each file, by its path without `.jsonl`. */
export function transcriptsOf(story: Story, { root, endsAt, ending }: Telling) {
  const sessionId = idOf(story);
  const [kind, project] = story.mode.split('/');
  const cwd = project ? `/home/you/${project}` : root;
  const lines: { file: string; at: number; fields: object }[] = [];
  let [clock, spent] = [0, 0];

  function tell(file: string, steps: Step[], unfinished: boolean, brief?: string) {
    let [context, added] = [0, FIRST_CONTEXT];
    const vary = (low: number, high: number) => between(low, high, `${file}${lines.length}`);
    function write(type: string, fields: object, seconds = 1) {
      clock += seconds * SECOND;
      lines.push({ file, at: clock, fields: { type, isSidechain: !!brief, ...fields } });
    }
    const user = (content: unknown, seconds?: number) =>
      write('user', { message: { role: 'user', content } }, seconds);
    function reply(block: object, stop_reason: string, seconds: number) {
      const usage = {
        input_tokens: 4,
        cache_creation_input_tokens: added,
        cache_read_input_tokens: context,
        output_tokens: seconds * 40,
      };
      [context, added, spent] = [context + added, usage.output_tokens, spent + context + added];
      const message = { id: `msg_${lines.length}`, role: 'assistant', model: 'claude-example' };
      write(
        'assistant',
        { message: { ...message, content: [block], stop_reason, usage } },
        seconds,
      );
    }

    if (brief) user(brief);
    for (const [index, step] of steps.entries()) {
      const pending = unfinished && index === steps.length - 1;
      const id = `toolu_${lines.length}`;
      const call = (name: string, input: object, seconds = vary(15, 70)) =>
        reply({ type: 'tool_use', id, name, input }, 'tool_use', seconds);
      function answer(bytes: number, is_error = false) {
        if (pending) return;
        added += Math.round(bytes / BYTES_PER_TOKEN);
        user([{ tool_use_id: id, type: 'tool_result', content: '.'.repeat(bytes), is_error }]);
      }

      if (typeof step !== 'string') {
        call('Agent', { description: step.subagent });
        tell(`${file}/subagents/agent-${index}`, step.steps, pending, step.subagent);
        answer(900);
        continue;
      }
      const [verb, ...words] = step.split(' ');
      const text = words.join(' ');
      if (verb === 'ask') user(text, vary(40, 200));
      else if (verb === 'say') {
        const goesOn = index < steps.length - 1 && !String(steps[index + 1]).startsWith('ask ');
        reply({ type: 'text', text }, goesOn ? 'tool_use' : 'end_turn', vary(4, 12));
      } else if (verb === 'compact') {
        write('system', { subtype: 'compact_boundary' }, 40);
        [context, added] = [FIRST_CONTEXT, 6000];
      } else if (verb === 'read') {
        const file_path = path.join(root, text);
        const size = statSync(file_path, { throwIfNoEntry: false })?.size;
        call('Read', { file_path }, 2);
        answer(size ?? 20, size === undefined);
      } else if (verb === 'open') {
        call('Read', { file_path: `${cwd}/${text}` });
        answer(vary(20_000, 70_000));
      } else if (verb === 'edit' || verb === 'change') {
        call('Edit', { file_path: `${verb === 'edit' ? root : cwd}/${text}` });
        answer(200);
      } else if (verb === 'claim') {
        const action = { type: 'claim.open', id: text, kind, project, scope: story.mode };
        call('mcp__cosmos__brain_write', { action }, 3);
        answer(200);
      } else {
        call('Bash', { command: text });
        answer(vary(3000, 24_000), verb === 'fail');
      }
    }
  }

  tell(sessionId, [...bootOf(story), ...story.steps], ending === 'in-tool');
  const last = (fields: object) => lines.push({ file: sessionId, at: clock, fields });
  last({ type: 'ai-title', aiTitle: story.title });
  if (ending === 'left') last({ type: 'cost-state', totalCostUSD: spent / 800_000 });

  const files = new Map<string, string>();
  for (const [index, { file, at, fields }] of lines.entries()) {
    const timestamp = new Date(endsAt - clock + at).toISOString();
    const record = { ...fields, uuid: `${index}`, cwd, gitBranch: 'main', sessionId, timestamp };
    files.set(file, `${files.get(file) ?? ''}${JSON.stringify(record)}\n`);
  }
  return files;
}
