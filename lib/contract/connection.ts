export const HEARTBEAT_MS = 2000;

/** The socket's close code when its link is revoked. Reconnecting is pointless. */
export const CLOSE_REVOKED = 4401;

/** Answers 204 while the cookie is good and 401 otherwise; a refused upgrade shows no status. */
export const LOGIN_CHECK_PATH = '/api/login';

/** Connects Claude Code. It is apart from its schemas, so that a page does not load zod for it. */
export const CONNECT_PATH = '/api/connect';

/** The name of the fork principal that serves the owner's "View as fork". */
export const PREVIEW_NAME = 'preview';

/** In a request's query: the id of the link to use, among those whose cookies the browser holds. */
export const LINK_PARAM = 'link';
