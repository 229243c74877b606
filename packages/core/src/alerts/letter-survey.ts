import type { QueueStats } from '../client/stats.ts';
import type { DeadLetters } from '../dead-letters/dead-letters.ts';
import type { LetterGroup } from '../dead-letters/groups.ts';

/** A scan hides letters from other readers, so it is followed by a rest this many times as long. */
const REST_FACTOR = 20;

/** The failure groups, read as seldom as will do where that means going through a dead queue. */
export class LetterSurvey {
  readonly #deadLetters: DeadLetters;
  #groups: LetterGroup[] | undefined;
  #fingerprint = '';
  #restUntil = 0;
  /** How many letters this worker has made. The depth alone would miss one that left and came back. */
  burials = 0;

  constructor(deadLetters: DeadLetters) {
    this.#deadLetters = deadLetters;
  }

  /** Undefined while they cannot be known. */
  async groups(stats: QueueStats[]): Promise<LetterGroup[] | undefined> {
    const fingerprint = JSON.stringify([this.burials, stats.map(({ dead }) => dead)]);
    const mayRest = fingerprint === this.#fingerprint || performance.now() < this.#restUntil;
    if (stats.every(({ dead }) => dead === 0)) {
      [this.#groups, this.#fingerprint] = [[], fingerprint];
    } else if (this.#deadLetters.indexed || !mayRest) {
      const began = performance.now();
      const groups = await this.#deadLetters.groups();
      this.#restUntil = performance.now() + (performance.now() - began) * REST_FACTOR;
      if (groups.incomplete) {
        // What was seen is real, but what was not seen may not be gone.
        const unseen = this.#groups?.filter((known) => !groups.some(({ group }) => group === known.group)) ?? [];
        return this.#groups || groups.length > 0 ? [...groups, ...unseen] : undefined;
      }
      [this.#groups, this.#fingerprint] = [groups, fingerprint];
    }
    return this.#groups;
  }
}
