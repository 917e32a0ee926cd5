import { homedir } from 'node:os';
import path from 'node:path';
import { parse } from 'shell-quote';

const READERS = ['cat', 'head', 'tail', 'sed', 'nl', 'less', 'more', 'bat'];
/** Most commands are neither a read nor a claim, and are not worth parsing. */
const WORTH_PARSING = new RegExp(
  `\\b(${READERS.join('|')})\\s|bsi-claim|--ouvrir|\\bbrain\\s+claim`,
);
/** As in `npm test | tail -20`, which is common and names no file. */
const ENDS_OF_PIPES = /\| *(?:head|tail) +(?:-n *)?[-+]?\d+(?= *(?:$|[|;&)\n]))/g;
/** Words with nothing for a shell to interpret. */
const PLAIN_WORDS = /^[\w ,./:=@%+~-]*$/;
const LONGEST_COMMAND = 8000;
/** Each variable stays as `${NAME}`. Given a function for this, the parser takes twice as long. */
const UNEXPANDED = new Proxy({}, { get: (_none, name) => `\${${String(name)}}` });

export interface ShellFacts {
  /** The files that it prints. Their paths are absolute, and may hold `..`. */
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

function filesOf(words: string[]): string[] {
  const isSed = words[0] === 'sed';
  if (isSed && words.some((word) => /^-\w*i|^--in-place/.test(word))) return [];
  // The program is not a file, and nor is the script of sed.
  const operands = words.filter((word) => !/^[-+]|^\d+$/.test(word)).slice(isSed ? 2 : 1);
  return operands.filter((word) => !word.includes('${'));
}

function claimIn(words: string[]): ShellFacts['claim'] {
  const at = words.findIndex((word, index) =>
    word === 'open'
      ? /(bsi-claim(\.sh)?|^claim)$/.test(words[index - 1] ?? '')
      : word === '--ouvrir' && words.includes('sessions'),
  );
  const id = at === -1 ? undefined : words[at + 1];
  const option = (name: string) =>
    words.includes(`--${name}`) ? words[words.indexOf(`--${name}`) + 1] : undefined;
  return id === undefined
    ? undefined
    : {
        id,
        type: option('type'),
        project: option('project') ?? option('projet'),
        scope: option('scope') ?? option('portee'),
      };
}

/** Follows the commands of one script, with the folder and the variables that they set. */
class Shell {
  readonly facts: ShellFacts = { reads: [], claim: undefined };
  private readonly variables = new Map<string, string>();

  constructor(
    private folder: string,
    brainRoot: string,
  ) {
    this.variables.set('BRAIN_ROOT', brainRoot);
  }

  run(written: string[]): void {
    const words = written.filter((word) => word !== 'export').map((word) => this.expand(word));
    const program = words[0] ?? '';
    const assignment = /^(\w+)=(.+)/.exec(program);
    if (assignment) this.variables.set(assignment[1]!, assignment[2]!);
    else if (program === 'cd') this.folder = path.resolve(this.folder, words[1] ?? '');
    else if (READERS.includes(program)) filesOf(words).forEach((file) => this.print(file));
    this.facts.claim ??= claimIn(words);
  }

  private print(file: string): void {
    this.facts.reads.push(path.isAbsolute(file) ? file : `${this.folder}/${file}`);
  }

  private expand(word: string): string {
    if (!/^~|\$/.test(word)) return word;
    const valueOf = (name: string) =>
      this.variables.get(name) ?? (name === 'HOME' ? homedir() : undefined);
    return word
      .replace(/^~(?=\/|$)/, () => homedir())
      .replace(/\$\{(\w+)\}/g, (whole, name: string) => valueOf(name) ?? whole);
  }
}

/** What a Bash command reads and which claim it opens, as far as its text tells. Nothing is run. */
export function readShellCommand(command: string, folder: string, brainRoot: string): ShellFacts {
  if (!WORTH_PARSING.test(command.replace(ENDS_OF_PIPES, '')))
    return { reads: [], claim: undefined };
  const shell = new Shell(folder, brainRoot);
  // What follows << is a document, not commands.
  const script = command.slice(0, LONGEST_COMMAND).replaceAll('\\\n', ' ').split('<<', 1)[0] ?? '';
  try {
    script.split('\n').forEach((line) => commandsIn(line).forEach((words) => shell.run(words)));
  } catch {
    // The parser gives up on some substitutions. What came before still counts.
  }
  return shell.facts;
}
