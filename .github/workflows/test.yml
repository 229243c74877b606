name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    env:
      # The conformance suite runs on the official Postgres, Redis and RabbitMQ images.
      LOUDQ_TEST_ROUTE: containers
      LOUDQ_TEST_CHROMIUM: /usr/bin/google-chrome
      TURBO_TELEMETRY_DISABLED: "1"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - name: Install the programs that tests of clusters, TLS and pooling start for themselves
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends postgresql redis-server rabbitmq-server pgbouncer prometheus nats-server
      - run: npm test
      - run: npm run demo
      - run: npm run test:packages
