import { expect, it } from 'vitest';
import { readBvh } from '../../src/formats/motion/bvh.js';
import { samplePose } from '../../src/model/clip.js';
import { worldMatrices } from '../../src/model/skeleton.js';

const CLEAN = `HIERARCHY
ROOT Hips
{
  OFFSET 0 0 0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT Left Leg
  {
    OFFSET 1 0 0
    CHANNELS 3 Yrotation Zrotation Xrotation
    End Site
    {
      OFFSET 0 -2 0
    }
  }
}
MOTION
Frames: 2
Frame Time: 0.5
0 5 0 0 0 0 0 0 0
0 5 1.5 0 0 0 90 90 0
`;

function read(text: string) {
  const warnings: string[] = [];
  return { ...readBvh(new TextEncoder().encode(text), 'kick', (warning) => warnings.push(warning)), warnings };
}

it("turns a joint in its own channels' order", () => {
  const { skeleton, clips, warnings } = read(CLEAN);
  expect([skeleton.names, clips[0].duration, warnings]).toEqual([['Hips', 'Left Leg', 'Left Leg_end'], 0.5, []]);
  // About Z the tip swings from -Y to +X, and then about Y to -Z.
  const tip = worldMatrices(skeleton, samplePose(skeleton, clips[0], 0.5)).subarray(44, 47);
  expect([...tip]).toEqual([1, 5, -0.5].map((value) => expect.closeTo(value, 5)));
});

it.each([
  ['CRLF and a BOM', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['tabs', CLEAN.replace(/^ +| (?=[-\d])/gm, '\t')],
  ['other letter case', CLEAN.replace(/OFFSET|CHANNELS|JOINT|MOTION|Frame Time/g, (word) => word.toLowerCase())],
  ['braces after the names', CLEAN.replace(/\n\s*\{/g, ' {')],
  ['exponents', CLEAN.replace('1.5', '15e-1')],
])('reads a file with %s as the clean one', (_, text) => {
  expect(read(text)).toEqual(read(CLEAN));
});

it('reads the rows that are there when the count disagrees, and says so', () => {
  const { clips, warnings } = read(CLEAN.replace('Frames: 2', 'Frames: 3'));
  expect(clips).toEqual(read(CLEAN).clips);
  expect(warnings).toEqual([expect.stringContaining('promises 3 frames and has 2')]);
});

it.each([
  ['', /it is empty/],
  [CLEAN.slice(0, -6), /line 20: it is cut short/],
  [CLEAN.slice(0, 100), /line 5: it is cut short/],
  [CLEAN.replace('Yrotation Z', 'Wrotation Z'), /line 9: "Wrotation" is not a channel/],
])('names the cause and line of a damaged file (%#)', (text, cause) => {
  expect(() => read(text)).toThrow(cause);
});
