// Loaded into every Node process of the tests. V8 compiles on other threads, which is free on an idle core, but the
// tests leave none idle. With less inlining it compiles far less, and the results are the same.
import { setFlagsFromString } from 'node:v8';

setFlagsFromString('--max-inlined-bytecode-size-cumulative=150');
