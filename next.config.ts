import type { NextConfig } from 'next';

const language = process.env.COSMOS_LANGUAGE ?? 'en';

const config: NextConfig = {
  output: 'export',
  agentRules: false,
  devIndicators: false,
  // `npm run typecheck` covers the whole project, so the build need not do it a second time.
  typescript: { ignoreBuildErrors: true },
  env: { COSMOS_LANGUAGE: language, COSMOS_LANGUAGES: process.env.COSMOS_LANGUAGES ?? language },
  // An open tab still finds its own code after another tab has switched language.
  assetPrefix: language === 'en' ? undefined : `/${language}`,
  turbopack: {
    rules: {
      '*.{ts,tsx}': {
        condition: { all: [{ not: 'foreign' }, { content: /\/words'/ }] },
        loaders: [{ loader: './scripts/inline-messages.js', options: { language } }],
      },
    },
  },
};

export default config;
