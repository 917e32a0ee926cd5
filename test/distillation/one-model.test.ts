import { expect, it } from 'vitest';
import { makeBrain, startEngine } from '../brain';

it('distils with the model of the settings, and names the one that the brain once held', async () => {
  const made = makeBrain({
    'ambient/config.yml': 'distillation:\n  enabled: true\n  model: old:1b\n',
    'brain-compose.local.yml': 'instances:\n  main: { feature_set: pro, active: true }\n',
  });
  const services = { ollama: true, transcripts: true, telegram: false };
  const { owner, fork } = await startEngine(made, {
    services,
    suggested: { transcripts: made.at('../logs') },
  });
  expect(await owner.act({ type: 'settings.set', ollamaModel: 'new:1b' })).toMatchObject({
    ok: true,
  });
  await owner.act({ type: 'distill.start' });
  expect(await fork.read('distillation')).toMatchObject({
    model: 'new:1b',
    formerModel: 'old:1b',
    jobs: [{ model: 'new:1b' }],
  });

  const choose = { type: 'distill.set', model: 'old:1b' };
  expect(await fork.act(choose)).toMatchObject({ code: 'forbidden' });
  expect(await owner.act(choose)).toMatchObject({ ok: true });
  expect((await owner.read('settings')).setup.ollamaModel.name).toBe('old:1b');
  expect((await owner.read('distillation')).formerModel).toBeNull();
});
