export const read = (session, path) => session.read(`files/${encodeURIComponent(path)}`);

export async function move(session, path, to, rest = {}) {
  const { revision } = await read(session, path);
  return session.act({ type: 'note.move', path, to, revision }, rest);
}

export const warningsOf = ({ effects }): string[] =>
  effects.filter(({ tone }) => tone === 'warn').map(({ text }) => text);
