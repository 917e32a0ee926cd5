import { maskHidesCommand, redact } from '@/lib/base/secrets/mask';
import type { PermissionRequest } from '@/lib/brain/live';
import type { Hook } from '@/lib/contract/hook';
import { QUESTION_TOOL } from '@/lib/contract/question-tool';
import type { Places } from '../transcripts/places';
import { factsOf, shortened } from '../transcripts/tool-facts';

const LONGEST_SHOWN = 2000;

/** What a tool is about to do, masked. Unlike a session's card, it keeps every line of a command. */
export function askedAction(
  // In English: it stands among the names of tools.
  { tool_name: name = 'a tool', tool_input: input = {}, cwd }: Hook,
  places: Places,
): Pick<PermissionRequest, 'action' | 'whole'> {
  const { tool, paths, words } = factsOf({ name, input }, cwd, places).action;
  if (name !== 'Bash' && paths.length > 0) return { action: { tool, paths }, whole: true };
  const asked = name === 'Bash' || name === QUESTION_TOOL ? (words ?? '') : JSON.stringify(input);
  // The arguments of a brain's own tool can hold the text of a hidden file.
  if (tool !== name) return { action: { tool, paths, words: words && redact(words) }, whole: true };
  return {
    action: { tool, paths, words: shortened(asked, LONGEST_SHOWN) },
    whole:
      asked.length <= LONGEST_SHOWN &&
      !(name === 'Bash' && maskHidesCommand(String(input.command))),
  };
}
