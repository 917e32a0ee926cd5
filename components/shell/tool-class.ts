import { buttonClass } from '@/components/ui/button';

/** A labelled button in the phone's menu, and one of a row of icons at the foot of the rail. */
export const toolClass = `${buttonClass({ size: 'sm' })} lg:flex-1`;
