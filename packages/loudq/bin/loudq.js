#!/usr/bin/env node
import module from 'node:module';

// Broker libraries are large, and most of a command's time would go to compiling them again.
// It is missing only on a Node that is too old, which the client then says.
module.enableCompileCache?.();
await import('../dist/cli/main.js');
