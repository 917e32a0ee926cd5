export type ViewParams = Record<string, string | number | undefined>;

/** `viewUri('agents/{id}', { id: 'debug' })`. Parameters with no placeholder go in the query. */
export function viewUri(template: string, params: ViewParams = {}): string {
  const query = new URLSearchParams();
  let path = template;
  for (const [name, value] of Object.entries(params)) {
    if (value === undefined || value === '') continue;
    const encoded = String(value).split('/').map(encodeURIComponent).join('/');
    if (path.includes(`{${name}}`)) path = path.replace(`{${name}}`, () => encoded);
    else query.set(name, String(value));
  }
  query.sort();
  const search = query.toString();
  return `brain://${path}${search && `?${search}`}`;
}
