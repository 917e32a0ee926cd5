import { generationOf } from '@/lib/brain/public-facts';
import { ClaimTable } from './claim-table';
import { ClaimsDatabase } from './claims-database';
import { databaseSettings } from './database-settings';
import type { SourceContext } from './source';

export function openClaims({ root, brain, store }: SourceContext): ClaimsDatabase {
  // The example brain must not join the database of the person who tries it.
  const env = brain.example ? {} : process.env;
  const database = new ClaimsDatabase(root, new ClaimTable(store.index, brain), () =>
    databaseSettings(root, env, generationOf(brain).claimsNeedDatabase),
  );
  store.index.onEmptied(() => void database.readAgain());
  return database;
}
