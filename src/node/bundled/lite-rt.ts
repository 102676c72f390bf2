// The build replaces this file's output with the code that it names: see scripts/bundle-libraries.ts.
export * from '@litertjs/core';
