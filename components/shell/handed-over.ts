import { create } from 'zustand';

/** What the palette has handed to the form of a job, or to the one that asks the brain. */
type Handed = { task?: string; question?: string };

export const useHandedOver = create<Handed>(() => ({}));
export const handOver = (handed: Handed) => useHandedOver.setState(handed, true);
