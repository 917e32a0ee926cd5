import { expect, it } from 'vitest';
import { findCredentials } from './credentials';
import { maskedJson, maskText, unmask } from './mask';

const noise = 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8';

it.each([
  `bk_live_${noise}`,
  `ghp_${noise}`,
  `sk-ant-api03-${noise}`,
  `123456789:AA${noise}`,
  `postgres://app:${noise}@db/x`,
  `DB_PASSWORD="${noise}"`,
  `"apiKey": "${noise}"`,
  ['-----BEGIN RSA PRIVATE', `KEY-----\n${noise}\n-----END RSA PRIVATE`, 'KEY-----'].join(' '),
])('masks %s, and can put it back', (secret) => {
  const text = `before\n${secret}\nafter`;
  expect(maskedJson({ text })).not.toContain(noise);
  expect(unmask(`${maskText(text)}!`, text)).toBe(`${text}!`);
});

it.each([
  'bk_live_<32chars>',
  'token: ${GITHUB_TOKEN}',
  'password: your-password-here-123',
  'key: agents/secrets-guardian.md',
  'https://host:8080/a@b',
])('leaves the placeholder %s alone', (text) => expect(findCredentials(text)).toEqual([]));
