name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    name: Node ${{ matrix.node }}
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - name: Install PostgreSQL, PgBouncer and fonts
        run: |
          sudo apt-get update
          sudo apt-get install -y postgresql pgbouncer fonts-noto-cjk fonts-noto-color-emoji
      - run: npm ci
      - run: npm run check
      - run: npm test
      - run: npm run test:browser
        env:
          CHROMIUM: /usr/bin/google-chrome
      - run: npm run test:postgres
      - run: npm run test:faults
      - run: npm run test:simulation

  image:
    name: Docker image
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: docker build --tag rps-bot .
      - run: docker run --rm rps-bot --version
