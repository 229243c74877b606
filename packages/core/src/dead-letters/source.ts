import type { StoredLetter } from './letter.ts';

/** Letters that have been read, and can be deleted until the reading ends. */
export interface LetterBatch {
  letters: StoredLetter[];
  remove(letter: StoredLetter): Promise<void>;
  /** In the index, where the next batch begins. */
  next?: string;
}

/** Told why an operation may have missed letters. */
export type OnGap = (why: string) => void;
