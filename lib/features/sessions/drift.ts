import { findSection } from '@/lib/base/markdown/markdown';
import { get, keysOf, textAt } from '@/lib/base/yaml/tree';
import { composeOf, localComposeOf } from '@/lib/brain/compose';
import { derive } from '@/lib/brain/derive';
import { documentOf, sectionsOf, warning, yamlFile } from '@/lib/brain/documents';
import { compareVersions } from '@/lib/brain/layer0';
import { normalizePath, splitPointer } from '@/lib/brain/paths';
import { rosterOf } from '@/lib/brain/roster';
import type { Diagnostic } from '@/lib/contract/common';
import { say, type Text } from '@/lib/contract/message';

/** Where `manifest.yml` and the machine's own file disagree with what is on disk. */
export const driftOf = derive((brain) => {
  const drift: Diagnostic[] = [];
  const file = yamlFile(brain, 'manifest') ?? yamlFile(brain, 'layer1/manifest');
  const root = file && documentOf(file).root;

  for (const [name, { node, line }] of keysOf(get(root, 'agents') ?? root)) {
    if (node.kind === 'scalar') continue;
    const report = (message: Text) =>
      drift.push(warning('version_drift', message, file?.path, line));
    const listed = textAt(node, 'version');
    const agent = rosterOf(brain).find(name);
    if (listed && !agent) report(say('sessions.drift-unknown-agent', { name }));
    else if (listed && agent?.version && compareVersions(listed, agent.version) !== 0) {
      report(say('sessions.drift-version', { name, listed, version: agent.version }));
    }
    for (const pointer of ['boot_summary', 'detail'].flatMap((key) => textAt(node, key) ?? [])) {
      const { path, anchor } = splitPointer(pointer);
      const target = brain.file(normalizePath(path) ?? '');
      if (agent && (!target || (anchor && !findSection(sectionsOf(target), anchor)))) {
        report(say('sessions.drift-broken-pointer', { name, pointer }));
      }
    }
  }
  const { version } = composeOf(brain);
  const { kernelVersion } = localComposeOf(brain);
  if (version && kernelVersion && compareVersions(version, kernelVersion) !== 0) {
    const message = say('sessions.kernel-drift', { kernelVersion, version });
    drift.push(warning('version_drift', message));
  }
  return { hasManifest: file !== undefined, drift };
});
