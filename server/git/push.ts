import { redact } from '@/lib/base/secrets/mask';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { gitIn } from './checkout';
import { runGit } from './git';

async function remoteFor(repository: string, target: string | undefined): Promise<string> {
  const git = gitIn(repository);
  const remotes = await git.lines('remote');
  const settings = [`branch.${target}.pushRemote`, 'remote.pushDefault', `branch.${target}.remote`];
  const named = await Promise.all(settings.map((key) => git.ask('config', key)));
  const only = remotes.length === 1 ? remotes : [];
  const remote = [...named, 'origin', ...only].find((name) => name && remotes.includes(name));
  if (!remote) throw new Refusal('invalid', say('jobs.no-remote', { repository }));
  return remote;
}

/** Pushes one commit as a branch, without force. A forge answers with a link to a pull request. */
export async function pushBranch(
  repository: string,
  { branch, commit, target }: { branch: string; commit: string; target?: string },
) {
  const remote = await remoteFor(repository, target);
  const alone = ['--no-follow-tags', '--no-recurse-submodules'];
  const args = ['push', ...alone, '--', remote, `${commit}:refs/heads/${branch}`];
  const { said } = await runGit(repository, args);
  const links = [...said.matchAll(/^remote:.*?(https?:\/\/\S+)/gm)].map(([, url = '']) => url);
  const url = links.find((each) => /pull|merge.request|compare/i.test(each)) ?? links[0];
  return { remote, commit, url: url ? redact(url) : null };
}
