import { expect, it } from 'vitest';
import type { NewJob } from '@/lib/contract/views/jobs';
import { exampleBrain } from '../workflows/served-brain';

const SUGGESTED = {
  'Add a unique constraint on berth and night': 'database',
  'Make the calendar usable by keyboard': 'accessibility',
  'Write the notes for 2.4': 'release-notes',
  'Fix the total on the checkout page': 'debug',
  'Write tests for the login form': 'testing',
  'Add a dark mode': 'frontend',
  'Corriger le calcul de la TVA': 'debug',
  'Le panier plante quand il est vide': 'debug',
  'Écrire les tests du paiement': 'testing',
  'Mettre à jour la documentation de l’API': 'docs-writer',
  'Renommer Cart en Basket': 'refactor',
  'Sécuriser le formulaire de contact': 'security',
  'Have the docs writer look at March': 'docs-writer',
  // Each has a trigger of an agent that is about something else.
  'Add customer reviews': null,
  'Add fixtures for orders': null,
  'Add a yearly plan': null,
  'Let a client archive an order': null,
  'Get a sample export from the accountant': null,
};

it('suggests an agent for English and French tasks, and none by chance', async () => {
  const { owner } = await exampleBrain({}).serve([]);
  const read = (query: Record<string, string>) =>
    owner.read(`new-job?${new URLSearchParams(query)}`) as Promise<NewJob>;
  const found = await Promise.all(
    Object.keys(SUGGESTED).map(async (task) => [task, (await read({ task })).suggested]),
  );
  expect(Object.fromEntries(found)).toEqual(SUGGESTED);

  const titles = async (query: Record<string, string>) =>
    (await read({ task: 'Deploy it', ...query })).reads.map(({ title }) => title);
  expect(await titles({})).toContain('agents/deploy.md');
  expect(await titles({ agent: '-' })).not.toContain('agents/deploy.md');
});
