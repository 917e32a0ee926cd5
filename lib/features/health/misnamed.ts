import { commandLine } from '@/lib/base/shell-quoting';
import { resembles } from '@/lib/base/text/slips';
import type { Brain } from '@/lib/brain/brain';
import { derive } from '@/lib/brain/derive';
import { filesIn, warning, yamlFile } from '@/lib/brain/documents';
import { sessionsOf } from '@/lib/brain/manifests';
import { folderOf, stem } from '@/lib/brain/paths';
import { isTierName, tierIdsOf } from '@/lib/brain/public-facts';
import { ROUTING_FILE } from '@/lib/brain/routing';
import { say } from '@/lib/contract/message';
import type { Observation } from './observation';

/** These are read by name, and a brain may lack them, so one that is misnamed would go unnoticed. */
const OPTIONAL_FILES = [
  'ambient/authorization-policy',
  'ambient/escalation-chains',
  'ambient/config',
  ROUTING_FILE,
];

function misnamedFiles(brain: Brain): Observation[] {
  return OPTIONAL_FILES.filter((name) => !yamlFile(brain, name)).flatMap((name) =>
    filesIn(brain, folderOf(name))
      .filter(({ path }) => resembles(stem(path), stem(name)))
      .map(({ path }) => ({
        ...warning('misnamed', say('health.wrong-extension', { name }), path),
        onDisk: {
          text: say('health.run-command-remedy'),
          copy: commandLine('mv', path, `${name}.yml`),
        },
      })),
  );
}

function layersOfNoTier(brain: Brain): Observation[] {
  const tiers = tierIdsOf(brain);
  if (tiers.length === 0) return [];
  return [...sessionsOf(brain).values()].flatMap(({ layers, file }) =>
    [...layers]
      .filter(([layer]) => layer.startsWith('L1_') && !isTierName(brain, layer.slice('L1_'.length)))
      .map(([, key]) => {
        const message = say('health.unknown-layer-tier', {
          key,
          top: tiers.at(-1),
          tiers: tiers.join(', '),
        });
        return { ...warning('misnamed', message, file.path), subject: key };
      }),
  );
}

export const misnamedOf = derive((brain) => [...misnamedFiles(brain), ...layersOfNoTier(brain)]);
