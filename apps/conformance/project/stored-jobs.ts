import { defineJob, typed } from 'loudq';

// The jobs in the fixtures of stored formats.

export const stored = defineJob({
  name: 'stored',
  backoff: () => '5s',
  owner: 'Payments',
  runbook: 'https://wiki.example.com/stored',
});
export const answered = defineJob({
  name: 'answered',
  input: typed<string>(),
  output: typed<unknown>(),
  key: (input) => input,
  retention: '90y',
});
