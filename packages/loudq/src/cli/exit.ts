export const EXIT = {
  fine: 0,
  /** The broker, the store or the program failed. */
  failed: 1,
  /** A flag, a file or a setting is wrong. */
  usage: 2,
  /** It worked, and found something: a condition, a halted redrive, a letter that is not there. */
  attention: 3,
} as const;
