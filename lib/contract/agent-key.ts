/** The answer of `POST /api/keys`. */
export interface AgentKey {
  name: string;
  key: string;
  readOnly: boolean;
  /** The brain's folder, on the server's machine. */
  brain: string;
  /** The program and first argument that run `cosmos` there, where it may not be on the PATH. */
  cosmos: [string, string];
}
