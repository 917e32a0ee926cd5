#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { runProgram } from './program';

// V8 sizes its heap for throughput. A server that stays open for weeks should stay small instead.
setFlagsFromString('--semi-space-growth-factor=1');
// A start keeps most of what it reads, so collecting early would only slow it.
setTimeout(() => setFlagsFromString('--heap-growing-percent=40'), 5000).unref();
// Work comes in bursts of about a second, too short to repay the time that V8 spends on inlining.
setFlagsFromString('--max-inlined-bytecode-size-cumulative=300');

// Node ignores this signal, but the exit hooks of libraries would let a file-size limit end us.
process.on('SIGXFSZ', () => {});

await runProgram();
