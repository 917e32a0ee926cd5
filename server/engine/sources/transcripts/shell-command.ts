import { homedir } from 'node:os';
import path from 'node:path';
import { parse } from 'shell-quote';

const READERS = ['cat', 'head', 'tail', 'sed', 'nl', 'less', 'more', 'bat'];
/** Most commands are neither a read nor a claim, and are not worth parsing. */
const WORTH_PARSING = new RegExp(`\\b(${READERS.join('|')})\\s|bsi-claim|\\bbrain\\s+claim`);
/** As in `npm test | tail -20`, which is common and names no file. */
const ENDS_OF_PIPES = /\| *(?:head|tail) +(?:-n *)?[-+]?\d+(?= *(?:$|[|;&)\n]))/g;
/** Words with nothing for a shell to interpret. */
const PLAIN_WORDS = /^[\w ,./:=@%+~-]*$/;
const LONGEST_COMMAND = 8000;
/** Each variable stays as `${NAME}`. Given a function for this, the parser takes twice as long. */
const UNEXPANDED = new Proxy({}, { get: (_none, name) => `\${${String(name)}}` });

export interface ShellFacts {
  /** The files that it prints. */
  reads: string[];
  claim?: { id: string; type?: string; project?: string; scope?: string };
}

/** The simple commands of a line, as words. A command whose output goes to a file shows the model nothing. */
function commandsIn(line: string): string[][] {
  if (PLAIN_WORDS.test(line)) return [line.split(' ').filter(Boolean)];
  const commands: string[][] = [[]];
  const tokens = parse(line.replace(/\d?>\s*(&\d|\/dev\/null)/g, ''), UNEXPANDED);
  for (const token of tokens) {
    if (typeof token === 'string') commands.at(-1)?.push(token);
    else if ('op' in token && token.op.startsWith('>')) commands.splice(-1, 1, ['>']);
    else if ('op' in token && token.op !== 'glob' && token.op !== '<') commands.push([]);
  }
  return commands;
}

function filesOf([program, ...rest]: string[]): string[] {
  if (program === 'sed' && rest.some((word) => /^-\w*i|^--in-place/.test(word))) return [];
  const operands = rest.filter((word) => !/^[-+]|^\d+$/.test(word));
  return (program === 'sed' ? operands.slice(1) : operands).filter((word) => !word.includes('${'));
}

function claimIn(words: string[]): ShellFacts['claim'] {
  const at = words.findIndex(
    (word, index) => word === 'open' && /(bsi-claim(\.sh)?|^claim)$/.test(words[index - 1] ?? ''),
  );
  const id = at === -1 ? undefined : words[at + 1];
  const option = (name: string) =>
    words.includes(`--${name}`) ? words[words.indexOf(`--${name}`) + 1] : undefined;
  return id === undefined
    ? undefined
    : { id, type: option('type'), project: option('project'), scope: option('scope') };
}

/** What a Bash command reads and which claim it opens, as far as its text tells. Nothing is run. */
export function readShellCommand(
  command: string,
  startFolder: string,
  brainRoot: string,
): ShellFacts {
  const facts: ShellFacts = { reads: [] };
  if (!WORTH_PARSING.test(command.replace(ENDS_OF_PIPES, ''))) return facts;
  const variables = new Map([['BRAIN_ROOT', brainRoot]]);
  const valueOf = (name: string) =>
    variables.get(name) ?? (name === 'HOME' ? homedir() : undefined);
  const expand = (word: string) =>
    /^~|\$/.test(word)
      ? word
          .replace(/^~(?=\/|$)/, () => homedir())
          .replace(/\$\{(\w+)\}/g, (whole, name: string) => valueOf(name) ?? whole)
      : word;
  let folder = startFolder;
  // What follows << is a document, not commands.
  const [script = ''] = command.slice(0, LONGEST_COMMAND).replaceAll('\\\n', ' ').split('<<');
  try {
    for (const written of script.split('\n').flatMap(commandsIn)) {
      const words = written.filter((word) => word !== 'export').map(expand);
      const [program = '', operand = ''] = words;
      const [, name, value] = /^(\w+)=(.*)/.exec(program) ?? [];
      if (name && value) variables.set(name, value);
      else if (program === 'cd') folder = path.resolve(folder, operand);
      else if (READERS.includes(program))
        facts.reads.push(...filesOf(words).map((file) => path.resolve(folder, file)));
      facts.claim ??= claimIn(words);
    }
  } catch {
    // The parser gives up on some substitutions. What came before still counts.
  }
  return facts;
}
