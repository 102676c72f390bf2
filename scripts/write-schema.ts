// Rewrites the published JSON Schemas from their definitions. A test fails while the two differ.
import { writeFileSync } from 'node:fs';
import { manifestSchema } from '../src/formats/manifest.js';
import { sceneSchema } from '../src/formats/scene-file.js';
import { descriptionSchema } from '../src/generate/description/file.js';
import { jsonBytes } from '../src/pipeline/json.js';
import { provenanceSchema } from '../src/pipeline/provenance.js';

writeFileSync('schema/manifest.schema.json', jsonBytes(manifestSchema()));
writeFileSync('schema/description.schema.json', jsonBytes(descriptionSchema()));
writeFileSync('schema/provenance.schema.json', jsonBytes(provenanceSchema()));
writeFileSync('schema/scene.schema.json', jsonBytes(sceneSchema()));
