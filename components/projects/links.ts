export const projectHref = (id: string) => `/projects?project=${encodeURIComponent(id)}`;

export const noteHref = (path: string) => `/notes?path=${encodeURIComponent(path)}`;
