import { makeRepository } from '../repository';
import { mark, stored } from './markers';

/** Commits and saves of each zone, a claim with its results, and two edits that a save wiped out. */
export async function plantOutside(brain, { owner }) {
  const { git } = makeRepository(brain.dir);
  async function commit(message: string, files: Record<string, string>) {
    await brain.change(files);
    git('add', '--force', ...Object.keys(files));
    git('commit', '--message', message);
  }
  const marked = `---\nscope: kernel\n---\n${stored.kernel('committed marked note')}\n`;
  await commit(mark.public('commit message'), { 'wiki/open.md': mark.public('committed line') });
  await commit(mark.instance('message of a mixed commit'), {
    'wiki/open.md': 'More.\n',
    'profil/identity/past.md': mark.instance('committed personal line'),
  });
  await commit(mark.private('message on a marked note'), { 'wiki/was-marked.md': marked });
  await commit(mark.private('message on an unmarking'), { 'wiki/was-marked.md': 'Plain.\n' });
  await commit(stored.private('message on a secret'), {
    '.env': stored.secret('committed secret'),
  });

  await brain.change({
    'wiki/wiped.md': '# Wiped\n',
    'damaged/.git/HEAD': 'Not a repository',
    'claims/sess-delivered.yml': `sess_id: sess-delivered
scope: wiki/open.md
status: closed
opened_at: ${new Date().toISOString()}
closed_at: ${new Date().toISOString()}
result: ${mark.public('claim result')}
deliverables: [wiki/open.md]
`,
  });
  for (const [path, line] of [
    ['wiki/wiped.md', mark.public('wiped line')],
    ['profil/identity/past.md', mark.instance('wiped personal line')],
  ]) {
    const before = brain.text(path);
    await owner.write({ path, content: `${before}\n${line}\n` });
    await brain.change({ [path]: before });
  }
}
