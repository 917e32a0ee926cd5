export const DEFAULT_MODEL = 'phi3:mini';

/** What the command line or Settings turned on. A brain's files can never name a service. */
export interface Services {
  ollama: boolean;
  transcripts: boolean;
  telegram: boolean;
}

export const noServices: Services = { ollama: false, transcripts: false, telegram: false };
