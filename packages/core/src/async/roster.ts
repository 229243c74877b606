export interface Enrolled {
  /** Its place in its roster, or -1. Only the roster sets it. */
  seat: number;
}

/**
 * A set for things that come and go by the thousand. A `Set` leaves a chain of its old tables behind, through which
 * every job would outlive the young generation and stay in memory until a full collection.
 */
export class Roster<Member extends Enrolled> {
  readonly #members: Member[] = [];

  get size(): number {
    return this.#members.length;
  }

  add(member: Member): void {
    member.seat = this.#members.push(member) - 1;
  }

  delete(member: Member): void {
    if (member.seat < 0) return;
    const last = this.#members.pop() as Member;
    last.seat = member.seat;
    if (last !== member) this.#members[last.seat] = last;
    member.seat = -1;
  }

  /** A copy, in no order. */
  list(): Member[] {
    return [...this.#members];
  }
}
