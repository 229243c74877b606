export interface Hold {
  reservationId: string;
  expiresAt: string;
  status: 'held' | 'paid';
}

/** The application's own records. A real one keeps them in its database. */
export class Holds {
  readonly #holds = new Map<string, Hold>();

  save(hold: Hold): void {
    this.#holds.set(hold.reservationId, hold);
  }

  get(reservationId: string): Hold | undefined {
    return this.#holds.get(reservationId);
  }

  all(): Hold[] {
    return [...this.#holds.values()];
  }
}
