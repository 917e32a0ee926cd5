import { announceWrite } from '@/components/write/send-write';
import { useDecision } from '@/components/write/use-decision';
import { write } from '@/lib/client/write';
import type { WriteRequest } from '@/lib/contract/write';

/** The page says how it goes. A toast would say "Landing" long after it had landed. */
async function askQuietly(request: WriteRequest) {
  const result = await write(request);
  if (!result.ok) void announceWrite(result);
  return result;
}

export const useChore = () => useDecision(askQuietly);
