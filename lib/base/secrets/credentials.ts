import { say, type Text } from '@/lib/contract/message';

interface Shape {
  name: Text;
  pattern: RegExp;
  /** For shapes that ordinary text can have too. */
  plausible?: (value: string) => boolean;
  /** It is long enough to hold `xxxxx` by chance. */
  mayLookLikePlaceholder?: true;
}

const PLACEHOLDER = /x{5}|example|placeholder|changeme|your[_-]|redacted|\.\.\.|\*{3}|[<>${}]/i;

function looksRandom(value: string): boolean {
  const switches = value.match(/\d[a-z]|[a-z]\d/gi)?.length ?? 0;
  return switches >= 3 && new Set(value).size >= 10;
}

const SHAPES: Shape[] = [
  {
    name: say('credential.private-key'),
    mayLookLikePlaceholder: true,
    pattern:
      /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn])+[\w+/=:,\s\\-]{16,16000}?(?:-----END [A-Z ]{0,30}-----|$|(?=[^\w+/=:,\s\\-]))/,
  },
  { name: say('credential.cortex'), pattern: /\bbk_(?:live|test)_[A-Za-z0-9]{16,}/ },
  {
    name: say('credential.model-provider'),
    pattern: /\bsk-(?:ant-|proj-)[\w-]{20,}|\bsk-[A-Za-z0-9]{32,}/,
  },
  { name: say('credential.github'), pattern: /\bgh[pousr]_[A-Za-z0-9]{30,}|\bgithub_pat_\w{30,}/ },
  { name: say('credential.gitlab'), pattern: /\bglpat-[\w-]{20,}/ },
  { name: say('credential.aws'), pattern: /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/ },
  { name: say('credential.google'), pattern: /\bAIza[\w-]{35}/ },
  { name: say('credential.slack'), pattern: /\bxox[abprs]-[\w-]{20,}/ },
  { name: say('credential.stripe'), pattern: /\b[sr]k_(?:live|test)_[A-Za-z0-9]{16,}/ },
  { name: say('credential.hub'), pattern: /\b(?:npm|hf)_[A-Za-z0-9]{30,}/ },
  { name: say('credential.telegram'), pattern: /(?<!\d)\d{8,10}:AA[\w-]{32,}/ },
  { name: say('credential.jwt'), pattern: /\beyJ[\w-]{10,500}\.eyJ[\w-]{10,4000}\.[\w-]{16,}/ },
  {
    name: say('credential.url-password'),
    pattern: /(?<=:\/\/[\w.-]{1,64}:)[^\s@/"'\\]{6,128}(?=@[\w.-])/,
    plausible: (value) => /\d/.test(value) && /[a-z]/i.test(value),
  },
  {
    name: say('credential.password'),
    pattern:
      /(?<=(?:(?:key|secret|token|password|passwd)["']? {0,20}[:=] {0,20}["']?|bearer ))[\w+/=!@#%^&*.~-]{16,512}/i,
    plausible: looksRandom,
  },
];

/**
 * One cheap pass that nearly all text fails, so that the shapes are seldom tried. It holds for JSON
 * too.
 */
const HINT =
  /PRIVATE KEY|bk_|sk-(?:ant-|proj-|\w{32})|gh[pousr]_\w{30}|github_pat|glpat-|AKIA|ASIA|AIza|xox[abprs]-|k_live|k_test|npm_\w{30}|hf_\w{30}|:AA|eyJ|:\/\/[\w.-]+:|(?:key|secret|token|password|passwd)\\?["']? *[:=] *\\?["']?[^\s,"]{16}|bearer /i;

export interface Credential {
  name: Text;
  value: string;
  start: number;
}

export function mayHoldCredential(text: string): boolean {
  return HINT.test(text);
}

/** Text that looks like a real credential, in order. Placeholders in documentation do not. */
export function findCredentials(text: string): Credential[] {
  if (!mayHoldCredential(text)) return [];
  const found = SHAPES.flatMap(({ name, pattern, plausible, mayLookLikePlaceholder }) =>
    [...text.matchAll(new RegExp(pattern, `${pattern.flags}g`))]
      .filter(([value]) => mayLookLikePlaceholder || !PLACEHOLDER.test(value))
      .filter(([value]) => plausible?.(value) ?? true)
      .map((match) => ({ name, value: match[0], start: match.index })),
  ).sort((a, b) => a.start - b.start);
  let covered = 0;
  return found.filter(({ start, value }) => {
    if (start < covered) return false;
    covered = start + value.length;
    return true;
  });
}
