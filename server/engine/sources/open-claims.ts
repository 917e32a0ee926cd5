import { generationOf } from '@/lib/brain/public-facts';
import type { ClaimStore } from './claim-store';
import { ClaimsDatabase } from './claims-database';
import { databaseSettings } from './database-settings';
import type { SourceContext } from './source';

export function openClaims({ root, brain }: SourceContext): ClaimStore {
  // The example brain must not join the database of the person who tries it.
  const env = brain.example ? {} : process.env;
  return new ClaimsDatabase(root, () =>
    databaseSettings(root, env, generationOf(brain).claimsNeedDatabase),
  );
}
