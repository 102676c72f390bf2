// Rewrites the published JSON Schema from the manifest's definition. A test fails while the two differ.
import { writeFileSync } from 'node:fs';
import { jsonBytes } from '../src/pipeline/json.js';
import { manifestSchema } from '../src/pipeline/manifest-shape.js';

writeFileSync('schema/manifest.schema.json', jsonBytes(manifestSchema()));
