/** The buttons of a worker's request for a permission, on the board and on Telegram. */
export const permissionLabels = {
  approve: 'Allow once',
  modify: 'Allow for this run',
  reject: 'Deny',
} as const;
