import { z } from 'zod';
import { homePath } from './locations';
import { readPrivateFile, updatePrivateFile } from './private-file';

const schema = z.object({ version: z.literal(1), brain: z.string() });
const file = () => homePath('last-served.json');

export function lastBrain(): string | undefined {
  return readPrivateFile(file(), schema)?.brain;
}

export async function rememberBrain(brain: string) {
  await updatePrivateFile(file(), schema, () => ({ version: 1 as const, brain }));
}
