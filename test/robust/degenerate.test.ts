import fc from 'fast-check';
import { expect, it } from 'vitest';
import { BODY_PLANS } from '../../src/model/body.js';
import { holds } from '../properties/holds.js';
import { MESHES, MOTIONS, RIGS } from './degenerate-files.js';
import { JOBS, outcomeOf } from './jobs.js';

const FILES = { ...MESHES, ...RIGS, ...MOTIONS };
const NO_AREA = /none of its triangles has any area; .*scale of zero/;

it.each([
  ['one point', 'inspect', {}, NO_AREA],
  ['a line along X', 'fbx', {}, NO_AREA],
  ['a slanting line', 'make', {}, NO_AREA],
  ['a person 1e7 from the origin', 'rig', {}, NO_AREA],
  ['a rigged point', 'skin', {}, NO_AREA],
  ['a root of scale 0', 'rig', {}, NO_AREA],
  ['bind matrices of zeros', 'bvh', {}, NO_AREA],
  ['a rigged line', 'animate it', {}, NO_AREA],
  ['a rigged point', 'animate with it', {}, /do not form a body|no length/],
  ['a person with a vertex 1e6 away', 'rig', {}, /stray vertex lies at \(1000000, 1000000, 0\).*--body prop/],
  ['a person with a vertex 1e30 away', 'inspect', {}, /1\.00e\+30 as the size of a number.*check its units/],
  ['a person 1e-20 tall', 'rig', {}, /1\.7e-20 units across/],
  ['a person 1e38 tall', 'fbx', {}, /1\.71e\+38 as the size of a number.*check its units/],
  ['a plane across Y', 'rig', { body: 'prop', height: 2 }, /lies flat.*--height/],
  ['a needle', 'rig', { body: 'prop', repair: 'always' }, /encloses no solid/],
  ['one triangle', 'make', { body: 'bird' }, /no skin follows its trunk/],
  ['a capture of no offsets', 'animate with it', {}, /do not form a body/],
])('%s is refused by %s %j, with the cause', async (file, job, options, cause) => {
  expect(await outcomeOf(job, await FILES[file](), options)).toEqual({
    faults: [],
    refusal: expect.stringMatching(cause),
  });
});

it.each([
  ['a plane across Y', 'make', {}],
  ['a person with a vertex 1e6 away', 'rig', { body: 'prop' }],
  ['a chain of 1,000 bones', 'skin', {}],
  ['an unweighted joint 1e6 away', 'skin', {}],
  ['a head of scale 0', 'finish', {}],
  ['a clip of a nanosecond', 'bvh', {}],
  ['a clip of zero quaternions', 'fbx', {}],
  ['a clip of equal times', 'audit', {}],
  ['a capture of one frame', 'animate with it', {}],
])('%s gets a sound result from %s %j', async (file, job, options) => {
  expect(await outcomeOf(job, await FILES[file](), options)).toEqual({ faults: [] });
});

// A whole package takes too long to make at random.
it('any of these files ends any job in a sound result or a refusal', () => {
  const jobs = Object.keys(JOBS).filter((job) => job !== 'make');
  const trial = (files, own: string[], options = fc.constant({})) =>
    fc.tuple(fc.constantFrom(...Object.keys(files)), fc.constantFrom(...own), options);
  const trials = fc.oneof(
    trial(MESHES, ['inspect', 'rig', 'portrait', 'fbx']),
    trial(MESHES, ['rig'], fc.record({ body: fc.constantFrom(...BODY_PLANS) })),
    { arbitrary: trial(RIGS, jobs), weight: 5 },
    trial(MOTIONS, ['animate with it']),
  );
  return holds(4, fc.noBias(trials), async ([file, job, options]) =>
    expect((await outcomeOf(job, await FILES[file](), options)).faults).toEqual([]),
  );
});
