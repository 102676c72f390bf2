import { createRequire } from 'node:module';

const validator = createRequire(import.meta.url)('gltf-validator');
const [ERROR, WARNING] = [0, 1];

/** What the Khronos glTF Validator finds in a GLB, a line for each finding. */
export async function validateGlb(bytes: Uint8Array): Promise<{ errors: string[]; warnings: string[] }> {
  const report = await validator.validateBytes(new Uint8Array(bytes), { maxIssues: 0 });
  const messages: { severity: number; code: string; pointer?: string; message: string }[] = report.issues.messages;
  const lines = (level: number) =>
    messages.filter(({ severity }) => severity === level).map((m) => `${m.code} at ${m.pointer}: ${m.message}`);
  return { errors: lines(ERROR), warnings: lines(WARNING) };
}
