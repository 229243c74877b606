import { type Broker, type Store, takeUrlOptions, type UrlAdapter } from '@loudq/core/adapter';
import { PostgresBroker } from './broker.ts';
import type { Database } from './database.ts';
import { EmbeddedDatabase } from './embedded.ts';
import {
  type PgliteOptions,
  type PostgresOptions,
  readPgliteOptions,
  readPostgresOptions,
  type SchemaSettings,
} from './options.ts';
import { ServerDatabase } from './server.ts';
import { storeOn } from './store.ts';

export type { PgliteOptions, PostgresOptions };

function brokerOn(database: Database, settings: SchemaSettings): Broker {
  return new PostgresBroker(database, storeOn(database, settings), settings);
}

/** A broker on a Postgres server, with its own store. */
export function postgres(options: PostgresOptions): Broker {
  const { source, settings } = readPostgresOptions('postgres()', options);
  return brokerOn(new ServerDatabase(source), settings);
}

/** A store on a Postgres server, for a broker that has none. */
export function postgresStore(options: PostgresOptions): Store {
  const { source, settings } = readPostgresOptions('postgresStore()', options);
  return storeOn(new ServerDatabase(source), settings);
}

/** The same broker with no server: Postgres runs inside this process, and only one process can open the folder. */
export function pglite(options: PgliteOptions): Broker {
  const { source, settings } = readPgliteOptions('pglite()', options);
  return brokerOn(new EmbeddedDatabase(source), settings);
}

export function pgliteStore(options: PgliteOptions): Store {
  const { source, settings } = readPgliteOptions('pgliteStore()', options);
  return storeOn(new EmbeddedDatabase(source), settings);
}

function openUrl<T>(
  given: string,
  server: (options: PostgresOptions) => T,
  embedded: (options: PgliteOptions) => T,
): T {
  const { url, options } = takeUrlOptions(given, ['schema', 'provision']);
  const folder = /^pglite:(?:\/\/)?(.*)$/is.exec(url)?.[1];
  return folder === undefined ? server({ ...options, url }) : embedded({ ...options, folder });
}

export const fromUrl: UrlAdapter = {
  broker: (url) => openUrl(url, postgres, pglite),
  store: (url) => openUrl(url, postgresStore, pgliteStore),
};
