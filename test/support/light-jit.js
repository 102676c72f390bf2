// Loaded into every Node process of the tests. V8 compiles on other threads, which is free on an idle core, but the
// tests leave none idle.
import { compileLightly } from '../../dist/node/light-jit.js';

compileLightly();
