import type { PermissionRequest } from '@/lib/brain/live';
import { LONGEST_HOOK_TEXT, type Hook } from '@/lib/contract/hook';
import { QUESTION_TOOL } from '@/lib/contract/question-tool';
import { followedProgram } from '@/server/agents/followed-program';
import { Places } from '../transcripts/places';
import { factsOf, shortened } from '../transcripts/tool-facts';

const LONGEST_QUESTION = 2000;

/** What a session asks for, in the same form as a run's worker does. */
export function askedPermission(
  // In English: it stands among the names of tools.
  { tool_name: name = 'a tool', tool_input: input = {}, cwd }: Hook,
  places: Places,
): Pick<PermissionRequest, 'permission' | 'located'> {
  const permission = followedProgram.permissionFor(name, input, cwd);
  const { action, effect, callsBrain } = factsOf({ name, input }, cwd, places);
  if (JSON.stringify(input).length > LONGEST_HOOK_TEXT) permission.gap = 'long';
  if (name === QUESTION_TOOL) {
    const asked = shortened(action.words ?? '', LONGEST_QUESTION);
    return { permission: { ...permission, target: asked, detail: asked } };
  }
  if (permission.file) return { permission, located: places.locate(permission.file, cwd) };
  return { permission, located: callsBrain && effect === 'edits' ? action.paths[0] : undefined };
}
