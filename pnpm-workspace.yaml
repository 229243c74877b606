packages:
  - packages/*
  - apps/*
  - examples/*

allowBuilds:
  node: true
  pnpm: true
