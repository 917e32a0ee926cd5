export const runHref = (id: string) => `/ambient?run=${encodeURIComponent(id)}`;

export const workflowHref = (id: string) => `/ambient?workflow=${encodeURIComponent(id)}`;
