import { editFrontMatter } from '@/lib/base/markdown/edit-front-matter';
import { parseFrontMatter } from '@/lib/base/markdown/markdown';
import { removeAt, setSource, setValue, setValues } from '@/lib/base/yaml/edit';
import { parseYaml } from '@/lib/base/yaml/parse';
import { spellList } from '@/lib/base/yaml/spell';
import { get, keysOf, textAt, textsAt } from '@/lib/base/yaml/tree';
import { signalSchema } from '@/lib/contract/packet';

/** The front matter that stands in for a template that the brain lacks, or that the viewer may not read. */
// In English: the text of a file.
export const OUTLINE = `---
name: <name>
type: agent
description: <description>
status: active
context_tier: cold
brain:
  version: 1
  scope: project
  triggers: []
---
`;

/** A file's front matter, which may be empty, and its protocol. Both have LF line ends. */
export function splitAgent(file: string): { head: string; protocol: string } {
  const text = file.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  const { root, start, bodyStart } = parseFrontMatter(text);
  // A protocol may open with a rule, which is no front matter.
  if (keysOf(root).size === 0) return { head: '', protocol: text };
  return {
    head: `${text.slice(start, bodyStart).trimEnd()}\n`,
    protocol: text.slice(bodyStart).replace(/^\s*\n/, ''),
  };
}

export interface AgentFields {
  id: string;
  zone: 'project' | 'personal';
  description: string;
  receivesFrom: string[];
  sendsTo: string[];
}

/** Takes out the keys that still hold a template's blank, such as `domain: <domain>`. */
function withoutBlanks(yaml: string): string {
  const { root } = parseYaml(yaml);
  return [[], ['brain']]
    .flatMap((parent) => [...keysOf(get(root, ...parent)).keys()].map((key) => [...parent, key]))
    .filter((path) => /^<.*>$/.test(textAt(root, ...path) ?? ''))
    .reduce((rest, path) => removeAt(rest, path), yaml);
}

function fillIn(original: string, fields: AgentFields): string {
  const { root } = parseYaml(original);
  let yaml = removeAt(original, ['scope']);
  yaml = setValues(yaml, [], { name: fields.id, type: 'agent' });
  yaml = setSource(yaml, ['description'], JSON.stringify(fields.description.replace(/\s+/g, ' ')));
  yaml = setValue(yaml, ['status'], 'active');
  yaml = setValue(yaml, ['brain', 'scope'], fields.zone);
  if (get(root, 'brain', 'export'))
    yaml = setValue(yaml, ['brain', 'export'], fields.zone === 'project');

  const setList = (key: string, names: readonly string[]) =>
    (yaml = setSource(yaml, ['brain', 'ipc', key], spellList(names)));
  setList('receives_from', fields.receivesFrom);
  setList('sends_to', fields.sendsTo);
  // A copy of a kernel agent does not get its access to the kernel.
  const zones = textsAt(root, 'brain', 'ipc', 'zone_access').filter(
    (zone) => zone.toLowerCase() === 'project',
  );
  setList('zone_access', [...new Set([...zones, fields.zone])]);
  if (!get(root, 'brain', 'ipc', 'signals')) setList('signals', signalSchema.options);
  return withoutBlanks(yaml);
}

/** A new agent's file. What `head` says beyond the fields, comments included, stays. */
export function agentText(head: string, fields: AgentFields, protocol: string): string {
  const frontMatter = editFrontMatter(head, (yaml) => fillIn(yaml, fields));
  return `${frontMatter.trimEnd()}\n\n${protocol.trimEnd()}\n`;
}
