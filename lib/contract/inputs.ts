import { z } from 'zod';

/** What a workflow asks for when it is started. */
export const inputSchema = z.object({
  name: z.string(),
  label: z.string(),
  description: z.string().optional(),
  required: z.boolean(),
  default: z.string().optional(),
  /** Absent for free text. */
  options: z.array(z.string()).optional(),
});

/** What a run was started with. */
export const givenSchema = z.object({
  project: z.string().nullable(),
  inputs: z.array(z.object({ name: z.string(), label: z.string(), value: z.string() })),
});

export type WorkflowInput = z.infer<typeof inputSchema>;
export type Given = z.infer<typeof givenSchema>;

/** Each value is quoted, so that none can pass for another line of the message. */
export function givenText({ project, inputs }: Given, projectLabel: string): string {
  return [...(project ? [{ label: projectLabel, value: project }] : []), ...inputs]
    .map(({ label, value }) => `${label}: ${JSON.stringify(value)}`)
    .join('\n');
}
