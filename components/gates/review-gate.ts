import { reviewWrite } from '@/components/write/review-write';
import type { Gates } from '@/lib/contract/views/gates';
import type { ActionOf } from '@/lib/contract/write';

type Setting = Pick<ActionOf<'gates.set'>, 'tier' | 'field' | 'value'>;

export function reviewGate({ revision }: Gates, title: string, setting: Setting) {
  return reviewWrite({ title, request: { action: { type: 'gates.set', revision, ...setting } } });
}
