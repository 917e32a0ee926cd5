import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Code } from '@/components/ui/code';
import { Form } from '@/components/ui/form';
import { InputField } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import { SegmentedControl } from '@/components/ui/segmented-control';
import { commandLine } from '@/lib/base/shell-quoting';
import { post, type Answer } from '@/lib/client/post';
import { rich, t } from '@/lib/client/words';
import type { AgentKey } from '@/lib/contract/agent-key';
import { Snippet } from './snippet';

const transports = [
  { value: 'http', label: 'HTTP' },
  { value: 'stdio', label: t('shell.stdio') },
] as const;

/** A key, and the configuration that goes with it, for any MCP client. */
export function ConnectClient() {
  const [name, setName] = useState('assistant');
  const [answer, setAnswer] = useState<Answer<AgentKey>>();
  const [asking, setAsking] = useState(false);

  async function submit() {
    setAsking(true);
    setAnswer(await post<AgentKey>('/api/keys', { name: name.trim() }));
    setAsking(false);
  }

  return (
    <div>
      <Form onSubmit={submit} className="flex items-start gap-2">
        <InputField
          label={t('shell.agent-name')}
          hint={t('shell.agent-name-hint')}
          error={answer?.ok === false ? answer.message : undefined}
          className="min-w-0 flex-1"
          required
          autoComplete="off"
          spellCheck={false}
          readOnly={asking}
          value={name}
          onChange={(typed) => {
            setName(typed);
            setAnswer(undefined);
          }}
        />
        <Button type="submit" variant="primary" className="mt-5.5" disabled={asking}>
          {t('shell.get-the-key')}
        </Button>
      </Form>
      {answer?.ok && <Instructions agent={answer} />}
    </div>
  );
}

const clientConfig = (brain: object) => JSON.stringify({ mcpServers: { brain } }, null, 2);

function connectLines({ name, key, brain, cosmos, home }: AgentKey, origin: string) {
  const [command, script] = cosmos;
  const args = [script, 'mcp', brain, '--as', `agent:${name}`];
  return {
    http: clientConfig({ type: 'http', url: `${origin}/mcp`, headers: { 'x-api-key': key } }),
    stdio: clientConfig({ command, args, env: { COSMOS_HOME: home } }),
    revoke: `COSMOS_HOME=${commandLine(home, ...cosmos, 'link', 'revoke', name, '--brain', brain)}`,
  };
}

function Instructions({ agent }: { agent: AgentKey }) {
  const [transport, setTransport] = useState<'http' | 'stdio'>('http');
  const lines = connectLines(agent, window.location.origin);
  const overHttp = transport === 'http';
  return (
    <div className="mt-4 grid grid-cols-1 gap-3 border-t pt-4">
      <div className="flex flex-wrap items-center gap-3">
        <SegmentedControl
          label={t('shell.transport')}
          value={transport}
          onChange={setTransport}
          options={transports}
        />
        <p className="text-xs text-muted">
          {overHttp ? t('shell.connect-http-hint') : t('shell.connect-stdio-hint')}
        </p>
      </div>

      <Snippet title={t('shell.other-mcp-clients')} text={lines[transport]} />
      <p className="text-xs text-muted">{rich('shell.connect-boot-hint', { code: <Code /> })}</p>
      {overHttp && (
        <>
          <Notice tone="warn">
            {t('shell.agent-key-warning')}
            {agent.readOnly && ` ${t('shell.read-only-link')}`}
          </Notice>
          <Snippet title={t('shell.revoke-the-key')} text={lines.revoke} />
        </>
      )}
    </div>
  );
}
