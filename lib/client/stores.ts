import { create } from 'zustand';
import type { ErrorCode } from '@/lib/contract/errors';

export interface ViewError {
  code: ErrorCode;
  message: string;
}

/** Neither field is set while the view loads. */
export interface ViewResult<Data> {
  data: Data | undefined;
  error: ViewError | undefined;
}

export const useViewStore = create<{
  views: Record<string, ViewResult<unknown>>;
  /** Goes up when the viewer changes. Nothing read in an earlier epoch may be shown. */
  epoch: number;
}>(() => ({ views: {}, epoch: 0 }));

export type ConnectionStatus = 'connecting' | 'live' | 'stale' | 'signed-out' | 'revoked';

export const useConnection = create<{
  status: ConnectionStatus;
  /** While stale: when the data was last known to be current, by the browser's clock. */
  currentAt: number | null;
  /** While stale: why, if it is the engine behind the server that is lost. */
  cause?: string;
}>(() => ({ status: 'connecting', currentAt: null }));
