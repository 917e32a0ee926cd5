const SECRET_NAMES = [
  /\.env([.-].*)?|\.envrc|\.dev\.vars/,
  /.*\.(env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|tfstate)/,
  /id_(rsa|dsa|ecdsa|ed25519).*/,
  /\.(netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials|mcp\.json)/,
  /(\.?credentials|secrets|service[-_]?account.*|client_secret.*)\.(json|ya?ml|toml)/,
  /mysecrets.*/,
];

const SECRET_NAME = new RegExp(`^(${SECRET_NAMES.map(({ source }) => source).join('|')})$`, 'i');
const SECRET_FOLDER = /(^|\/)(\.ssh|\.gnupg|\.aws|brain-secrets)\//i;
const PUBLISHED = /(^|[._-])(example|sample|template|tmpl|dist|defaults|schema)(\.|$)|\.pub$/i;
const KEY_FILE = /\.(pem|key|p8|p12|pfx|ppk|jks|keystore)$/i;

/** Whether a project's file holds secrets, by its name. `.env.example` and its like hold none. */
export function isSecretFile(path: string): boolean {
  const name = path.slice(path.lastIndexOf('/') + 1);
  // The key of example.org is a key all the same.
  if (PUBLISHED.test(name) && !KEY_FILE.test(name)) return false;
  return SECRET_NAME.test(name) || SECRET_FOLDER.test(path);
}
