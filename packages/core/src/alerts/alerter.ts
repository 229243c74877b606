import { randomUUID } from 'node:crypto';
import type { Runtime } from '../client/runtime.ts';
import { readStats } from '../client/stats.ts';
import { iso, type Ownership } from '../envelope/envelope.ts';
import { DAY } from '../options.ts';
import { Outages } from '../reporting/outages.ts';
import { backlogConditions, type Condition, healthConditions, letterConditions } from './conditions.ts';
import { readComplaints } from './fleet.ts';
import type { LetterSurvey } from './letter-survey.ts';
import { type Alert, type AlertSettings, deliver, notificationOf } from './notification.ts';

/** The alerts that have been sent and not resolved, by id. */
type OpenAlerts = Record<string, { alert: Alert; sentAt: number }>;

/** In the store: which worker speaks for the fleet, and what it has said. */
interface Watch {
  speaker: string;
  until: number;
  open: OpenAlerts;
}

const MAX_OPEN = 200;
/** Longer than one look can take, with every call in it timing out. */
const LOOK_ALLOWANCE = 60_000;
const LETTER_KINDS: Condition['kind'][] = ['dead_letters', 'overdue'];

/** Looks for conditions, and says what is new, what still holds and what is over. */
export class Alerter {
  readonly #runtime: Runtime;
  readonly #settings: AlertSettings;
  readonly #survey: LetterSurvey;
  readonly #ownership: Ownership;
  readonly #id = randomUUID();
  readonly #key: string;
  /** Apart from the worker's own, since a worker that cannot alert can still work. */
  readonly #outages: Outages;
  #open: OpenAlerts = {};
  #unsaved = false;

  constructor(runtime: Runtime, settings: AlertSettings, survey: LetterSurvey, ownership: Ownership) {
    this.#runtime = runtime;
    this.#settings = settings;
    this.#survey = survey;
    this.#ownership = ownership;
    this.#key = `${runtime.transport.namespace}/alerts`;
    this.#outages = new Outages(runtime.reporter);
  }

  /** `ownComplaints` is this worker's health, for when the store cannot carry it. */
  async look(ownComplaints: Map<string, string>, signal: AbortSignal): Promise<void> {
    // With the store away every worker speaks: twice is better than not at all.
    if ((await this.#outages.watch('Alerts cannot be shared with other workers', () => this.#takeTurn())) === false)
      return;
    const { conditions, unknown } = await this.#find(ownComplaints, signal);
    const alerts = signal.aborted ? [] : this.#due(conditions, unknown);
    const { clock, transport } = this.#runtime;
    if (alerts.length > 0) {
      await this.#outages.watch('An alert could not be sent', async () => {
        await deliver(this.#settings, notificationOf(transport.namespace, alerts));
        this.#unsaved = true;
        for (const alert of alerts) {
          if (alert.state === 'resolved') delete this.#open[alert.id];
          else this.#open[alert.id] = { alert, sentAt: clock.now() };
        }
      });
    }
    await this.#outages.watch('Alerts cannot be shared with other workers', () => this.#endTurn());
  }

  async #takeTurn(): Promise<boolean> {
    const { store, clock } = this.#runtime;
    const watch = await store?.records.update<Watch>(this.#key, (current) => {
      if (current && current.speaker !== this.#id && current.until > clock.now()) return undefined;
      return {
        value: { speaker: this.#id, until: clock.now() + LOOK_ALLOWANCE, open: current?.open ?? {} },
        ttl: 30 * DAY,
      };
    });
    if (!watch?.value) return true;
    if (watch.value.speaker !== this.#id) return false;
    this.#open = this.#unsaved ? { ...watch.value.open, ...this.#open } : watch.value.open;
    return true;
  }

  /** The turn is kept until just past the next look, so that a successor takes over soon. */
  async #endTurn(): Promise<void> {
    const { store, clock } = this.#runtime;
    await store?.records.update<Watch>(this.#key, (current) => {
      const value = { speaker: this.#id, until: clock.now() + this.#settings.checkEvery * 2, open: this.#open };
      return current?.speaker === this.#id ? { value, ttl: 30 * DAY } : undefined;
    });
    this.#unsaved = false;
  }

  async #find(ownComplaints: Map<string, string>, signal: AbortSignal) {
    const runtime = this.#runtime;
    const attempt = <T>(find: () => Promise<T>) => this.#outages.watch('Alert conditions cannot be checked', find);
    const stats = await attempt(() => readStats(runtime));
    const groups = stats && (await attempt(() => this.#survey.groups(stats)));
    const backlogs = stats && (await attempt(() => backlogConditions(runtime, stats, signal)));
    const complaints = new Map([...((await attempt(() => readComplaints(runtime))) ?? []), ...ownComplaints]);
    return {
      conditions: [
        ...healthConditions(complaints, this.#ownership),
        ...(backlogs ?? []),
        ...letterConditions(groups ?? [], runtime.clock.now()),
      ],
      unknown: [...(groups ? [] : LETTER_KINDS), ...(backlogs ? [] : ['backlog'])],
    };
  }

  #due(conditions: Condition[], unknownKinds: string[]): Alert[] {
    const now = this.#runtime.clock.now();
    const holding = new Set(conditions.map(({ id }) => id));
    const resolved = Object.values(this.#open).filter(
      ({ alert }) => !holding.has(alert.id) && !unknownKinds.includes(alert.kind),
    );
    const fresh = conditions
      .filter(({ id }) => !this.#open[id])
      .slice(0, Math.max(0, MAX_OPEN - Object.keys(this.#open).length));
    const repeated = conditions.flatMap((condition): Alert[] => {
      const open = this.#open[condition.id];
      return open && now - open.sentAt >= this.#settings.repeatEvery
        ? [{ ...condition, state: 'repeating', since: open.alert.since }]
        : [];
    });
    return [
      ...fresh.map((condition): Alert => ({ ...condition, state: 'firing', since: iso(now) })),
      ...resolved.map(({ alert }): Alert => ({ ...alert, state: 'resolved' })),
      ...repeated,
    ];
  }
}
