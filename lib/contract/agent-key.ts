/** The answer of `POST /api/keys`. */
export interface AgentKey {
  name: string;
  key: string;
  readOnly: boolean;
  /** The brain's folder, on the server's machine. */
  brain: string;
  /** The program and first argument that run `cosmos` there, where it may not be on the PATH. */
  cosmos: [string, string];
  /** The server's COSMOS_HOME. An engine with another one counts as another copy of the brain. */
  home: string;
}
