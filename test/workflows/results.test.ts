import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { describe, expect, it, onTestFinished } from 'vitest';
import { EngineClient } from '@/lib/mcp/engine-client';
import { startModelService } from '@/server/ambient/model/model-service';
import { says, sends, startOllama } from '../distillation/ollama-stand-in';
import { chain, openWorkflow } from '../workflow';

const contextOf = (task) => task.packet.payload.context;
const resultsIn = (task) =>
  contextOf(task)
    .memory.filter(({ step }) => step)
    .map(({ step, payload }) => [step, payload]);

describe('a packet', () => {
  it('has the latest result of each earlier step, and nothing else of theirs', async () => {
    const flow = await openWorkflow(chain({ review: true }, { agents: ['review'] }, {}));
    await flow.start();
    const first = await flow.claim();
    await flow.signal(first, 'CHECKPOINT', { context: 'zzcheckpoint' });
    await flow.signal(first, 'ESCALATE', { context: 'zzquestion', options: ['a'] });
    await flow.answer('approve', { note: 'zzanswer' });
    await flow.finish({ spec: 'zzdraft' });
    await flow.answer('modify', { note: 'zzfeedback' });
    const again = await flow.claim();
    expect(JSON.stringify(again)).toMatch(/zzcheckpoint.*zzquestion.*zzdraft.*zzfeedback/);
    await flow.signal(again, 'RETURN', { result: { spec: 'final' } });
    await flow.answer('approve');
    await flow.finish({ code: 'done' });
    const third = await flow.claim();
    expect(resultsIn(third)).toEqual([
      ['1', { result: { spec: 'final' } }],
      ['2', { result: { code: 'done' } }],
    ]);
    expect(JSON.stringify(third)).not.toContain('zz');
  });

  it('has the result whose verdict sent the run back', async () => {
    const flow = await openWorkflow(chain({}, { on_verdict: { REDO: 1 } }));
    await flow.start();
    await flow.finish();
    const result = { verdict: 'REDO', why: 'No test' };
    await flow.finish(result);
    expect(resultsIn(await flow.claim())).toEqual([['2', { result }]]);
  });

  it('has nothing of the other items of a fan-out', async () => {
    const flow = await openWorkflow('for_each: { items: [a, b], spawn: debug }');
    await flow.start();
    await flow.finish({ text: 'Of a' });
    expect(contextOf(await flow.claim())).toMatchObject({ task: { step: 'b' }, memory: [] });
  });
});

describe('a result that does not fit', () => {
  async function overflow(ollama: boolean) {
    const flow = await openWorkflow(
      chain({ agents: ['diary'] }, {}),
      { 'profil/session-footprint.md': '---\ncontext_window: 5000\n---\n' },
      { services: { ollama, transcripts: false, telegram: false } },
    );
    await flow.start();
    await flow.finish({ summary: 'The spec', body: `zzbody ${'word '.repeat(6000)}` });
    return flow;
  }

  async function serveModel(flow, behaviour) {
    const ollama = Object.assign(await startOllama(), { behaviour });
    onTestFinished(ollama.close);
    const engine = new EngineClient(async () => {
      const [near, far] = InMemoryTransport.createLinkedPair();
      await flow.engine.attach({ kind: 'runner' }, far);
      return near;
    });
    const service = startModelService({
      engine,
      url: new URL(ollama.url),
      model: 'tiny',
      report() {},
    });
    onTestFinished(service.stop);
    await expect.poll(async () => (await flow.run()).memory[0].text).toContain('local model');
    return ollama;
  }

  it('keeps its first line, at once, with no local model', async () => {
    expect(contextOf(await (await overflow(false)).claim()).memory).toMatchObject([
      { step: '1', text: 'The spec', payload: { omitted: expect.any(String) } },
    ]);
  });

  it('is summarised by the local model, for the worker and for no view', async () => {
    const flow = await overflow(true);
    expect(await flow.claim()).toBeNull();
    const { requests } = await serveModel(flow, says(`zzsummary ${'more '.repeat(700)}`));
    expect(requests).toMatchObject([{ prompt: expect.stringMatching(/step 1.*zzbody/) }]);
    expect(contextOf(await flow.claim()).digest).toContain('zzsummary');
    const { window } = (await flow.run()).memory[0];
    expect(window.tokens).toBeLessThanOrEqual(window.budget);
    expect(JSON.stringify(await flow.fork.read(`runs/${flow.id}`))).not.toMatch(/zz|The spec/);
  });

  it('goes on without a summary when the model fails, and says why', async () => {
    const flow = await overflow(true);
    await serveModel(flow, sends(404, { error: 'model not found' }));
    expect((await flow.run()).memory[0].text).toContain('ollama pull');
    expect(resultsIn(await flow.claim())).toHaveLength(1);
  });

  it('waits 20 seconds for the model, and no longer', async () => {
    const flow = await overflow(true);
    const runner = await flow.as({ kind: 'runner' });
    flow.pass(19);
    expect([(await runner.read('agenda')).ready, await flow.claim()]).toEqual([[], null]);
    flow.pass(2);
    expect((await runner.read('agenda')).ready).toHaveLength(1);
    expect(resultsIn(await flow.claim())).toHaveLength(1);
  });
});
