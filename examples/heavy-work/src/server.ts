import { serve } from '@hono/node-server';
import { connect } from 'loudq';
import { primesService } from './service.ts';

const client = await connect(process.env.LOUDQ_BROKER as string, { store: process.env.LOUDQ_STORE });
const options = { fetch: primesService(client).fetch, hostname: '127.0.0.1', port: Number(process.env.PORT ?? 3000) };
serve(options, ({ port }) => console.log(`Try: curl -i -X POST http://127.0.0.1:${port}/primes/1000000`));
