import type { Plan } from '@/lib/brain/plan';
import type { Translatable } from '@/lib/contract/message';
import type { ViewData, ViewName } from '@/lib/contract/views';
import type { Action, ActionOf } from '@/lib/contract/write';
import type { ReadTool } from './tool';
import type { ViewRequest } from './view';
import type { WriteContext } from './viewer';

/** Who may send an action. The planner and the write checks then judge what it would change. */
export type Caller = 'anyone' | 'people' | 'agents' | 'runner' | 'owner' | 'host';

export type Planner<Type extends Action['type']> = (
  context: WriteContext,
  action: ActionOf<Type>,
) => Plan;

export type View<Name extends ViewName> = (request: ViewRequest) => Translatable<ViewData<Name>>;

export type Views = { [Name in ViewName]: [description: string, View<Name>] };
export type Actions = { [Type in Action['type']]: [Caller, Planner<Type>] };

/** What a feature serves. `lib/api/features.ts` only collects these. */
export interface Feature {
  views?: Partial<Views>;
  actions?: Partial<Actions>;
  tools?: Record<string, ReadTool>;
}
