import path from 'node:path';
import { z } from 'zod';
import type { Payer } from '@/lib/contract/worker';
import { readJson } from '@/server/system/read-file';
import { claudeCodePaths } from './paths';

/** Claude Code remembers the person's answer about a key by this many of its last characters. */
const KEY_ENDING = 20;
const PROVIDERS = /^(CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY)|ANTHROPIC_AUTH_TOKEN)$/;

const keysSchema = z.array(z.string()).default([]);

const userSchema = z.object({
  oauthAccount: z.unknown().optional(),
  primaryApiKey: z.unknown().optional(),
  customApiKeyResponses: z.object({ approved: keysSchema, rejected: keysSchema }).optional(),
});

const credentialsSchema = z.object({ claudeAiOauth: z.object({}) });

const settingsSchema = z.object({
  env: z.record(z.string(), z.coerce.string()).optional(),
  apiKeyHelper: z.string().optional(),
});

/**
 * Who a terminal session in `folder` would bill. Under `-p`, Claude Code takes ANTHROPIC_API_KEY
 * unasked, so `dropsKey` says when it must not be given it: the person refused the key, or has a
 * login and was never asked. `--bare` cannot use a login.
 */
export function billingIn(folder?: string, isBare = false): { payer: Payer; dropsKey: boolean } {
  const paths = claudeCodePaths();
  const projectFiles = ['settings.json', 'settings.local.json'].flatMap((name) =>
    folder ? path.join(folder, '.claude', name) : [],
  );
  const settings = [paths.hooks, ...projectFiles].map((file) => readJson(file, settingsSchema));
  const env = settings.reduce((all, each) => ({ ...all, ...each?.env }), process.env);
  const user = readJson(paths.servers, userSchema);
  const { approved = [], rejected = [] } = user?.customApiKeyResponses ?? {};
  const key = env.ANTHROPIC_API_KEY?.trim().slice(-KEY_ENDING);
  const hasLogin = () =>
    user?.oauthAccount ||
    user?.primaryApiKey ||
    env.CLAUDE_CODE_OAUTH_TOKEN ||
    readJson(paths.credentials, credentialsSchema);
  const usesKey =
    !!key && (isBare || approved.includes(key) || (!rejected.includes(key) && !hasLogin()));
  const hasProvider = Object.entries(env).some(
    ([name, value = '']) => PROVIDERS.test(name) && !/^(|0|false)$/i.test(value),
  );
  const hasKey = usesKey || settings.some((each) => each?.apiKeyHelper);
  return {
    payer: hasProvider ? 'provider' : hasKey ? 'key' : 'login',
    dropsKey: !!key && !usesKey,
  };
}
