import type { StoredLetter } from './letter.ts';

/** Letters that have been read, and can be deleted until the next batch is asked for. */
export interface LetterBatch {
  letters: StoredLetter[];
  remove(letters: StoredLetter[]): Promise<void>;
}

/** Told why an operation may have missed letters. */
export type OnGap = (why: string) => void;
