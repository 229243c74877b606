#!/usr/bin/env node
import { enableCompileCache } from 'node:module';

// Broker libraries are large, and most of a command's time would go to compiling them again.
enableCompileCache();
await import('../dist/cli/main.js');
