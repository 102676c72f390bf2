// The format of manifest.json, from which its JSON Schema is written.
import * as z from 'zod/mini';
import { BODY_PLANS, RADIAL_KINDS } from '../model/body.js';
import { REST_POSES, TARGETS } from '../model/engines.js';
import { SPRING_KINDS } from '../model/spring.js';

export const MANIFEST_VERSION = 1;

export function described<Shape extends z.ZodMiniType>(description: string, shape: Shape): Shape {
  z.globalRegistry.add(shape, { description });
  return shape;
}

const count = (): z.ZodMiniInt => z.int().check(z.minimum(0));
const size = (): z.ZodMiniNumber => z.number().check(z.minimum(0));

const CLIP_SHAPE = z.looseObject({
  name: described('The name of the animation in the files, unless `take` gives another.', z.string()),
  take: described("Its name in the files, where the target engine's rules make that differ.", z.optional(z.string())),
  duration: described('Seconds.', size()),
  loop: described('Whether the last frame repeats the first.', z.boolean()),
  source: described(
    'Made for this body, fitted to it from a file of motion, or kept from the input file.',
    z.enum(['generated', 'retargeted', 'file']),
  ),
  speed: described(
    'The ground speed, in metres a second, at which planted feet stand still. Absent where it is not known.',
    z.optional(size()),
  ),
  direction: described(
    'The way to carry the character at that speed: a unit vector in model space.',
    z.optional(z.array(z.number()).check(z.length(3))),
  ),
  turn: described(
    'Degrees to the left by which to turn the character, at an even rate over the clip. Absent where it does not turn.',
    z.optional(z.number()),
  ),
  rootMotion: described(
    'True where the root bone itself makes that travel and turn, so that a game must not.',
    z.optional(z.boolean()),
  ),
  layer: described(
    'True where it moves only the bones in `maw.bones`, and is to be played over other clips.',
    z.optional(z.boolean()),
  ),
  contacts: described(
    "For each of `feet`, when it is on the floor: from and to, as shares of the clip. One across a loop's seam is two.",
    z.optional(z.array(z.array(z.array(size()).check(z.length(2))))),
  ),
  takeOff: described('Seconds until the feet leave the floor for a leap.', z.optional(size())),
  landing: described('Seconds until they come down.', z.optional(size())),
});

const figure = (description: string): z.ZodMiniNumber => described(description, z.number());
const block = <Fields extends z.core.$ZodLooseShape>(
  description: string,
  fields: Fields,
): z.ZodMiniOptional<z.ZodMiniObject<Fields, z.core.$loose>> =>
  described(description, z.optional(z.looseObject(fields)));
const ALTITUDE = 'Metres by which those clips carry the body above where it is at rest.';

/** A creature has a block for each way in which it moves. Speeds are in metres a second. */
const ABILITY_SHAPES = {
  gaits: described(
    "A legged creature's gaits, from the slowest.",
    z.optional(
      z.array(
        z.looseObject({
          clip: z.string(),
          speed: figure('Metres a second.'),
          stride: figure('Metres in one cycle.'),
          duty: figure('The share of a cycle for which a foot is down, on average.'),
        }),
      ),
    ),
  ),
  hop: block("A hopper's figures.", {
    speed: figure('Of `hop`, in metres a second.'),
    distance: figure('Metres in one hop.'),
    boundSpeed: figure('Of `bound`.'),
    launchSpeed: figure(
      'At the end of `jump_launch`. A game flies the body from there, under gravity, during `jump_air`.',
    ),
    launchAngle: figure('Degrees above level.'),
    launchOffset: figure('Metres by which the trunk is ahead of its origin at the end of `jump_launch`.'),
    landingOffset: figure('The same at the start of `jump_land`.'),
  }),
  flight: block("A winged body's figures.", {
    span: figure('Metres from tip to tip.'),
    area: figure('Square metres of all its wings.'),
    mass: figure('Kilograms, from the volume of the body without its wings.'),
    wingbeat: figure('Beats a second of `flap`.'),
    stroke: figure('Degrees through which a wing beats.'),
    cruiseSpeed: figure('Of `flap`, in metres a second.'),
    glideSpeed: figure('Of `glide`.'),
    stallSpeed: figure('Below this its wings cannot bear it in a glide.'),
    diveSpeed: figure('Of `dive`.'),
    altitude: figure(`Of the clips in the air. ${ALTITUDE}`),
  }),
  swim: block("A swimmer's figures.", {
    length: figure('Metres.'),
    mode: described('Its wave: in the tail, along the whole body, or up and down.', z.enum(['fish', 'eel', 'flukes'])),
    tailbeat: figure('Beats a second of `swim`.'),
    cruiseSpeed: figure('Of `swim`, in metres a second.'),
    sprintSpeed: figure('Of `sprint`.'),
    altitude: figure(`Of the clips that swim. ${ALTITUDE}`),
  }),
  slither: block("A serpent's figures.", {
    length: figure('Metres along the body.'),
    wavelength: figure('Metres along the body in one wave.'),
    frequency: figure('Waves a second of `slither`.'),
    speed: figure('Of `slither`, in metres a second: at this the body stays in its own track.'),
    sprintSpeed: figure('Of `sprint`.'),
  }),
  radial: block("A radial body's figures. It has no front, so a game may turn it to go any way.", {
    kind: described('A jellyfish, a sea star, a brittle star or an anemone.', z.enum(RADIAL_KINDS)),
    arms: described('Arms or tentacles.', count()),
    diameter: figure('Metres across the bell, or across the arms.'),
    speed: figure('Its true speed, in metres a second: that of `swim`, `crawl` or `row`.'),
    pulseRate: described('Pulses a second of a bell.', z.optional(size())),
  }),
  maw: block('A mouth that opens.', {
    gape: figure('The widest that its skin lets it open, in degrees.'),
    bones: described('The jaw, the throat and the tongue.', z.array(z.string())),
  }),
  prop: block('Present for a prop.', { reason: described('Why it was given no gait.', z.string()) }),
};

const list = <Fields extends z.core.$ZodLooseShape>(
  description: string,
  fields: Fields,
): z.ZodMiniArray<z.ZodMiniObject<Fields, z.core.$loose>> => described(description, z.array(z.looseObject(fields)));
const text = (description: string): z.ZodMiniString => described(description, z.string());
const phrases = (description: string): z.ZodMiniArray<z.ZodMiniString> => described(description, z.array(z.string()));
const vector = (description: string): z.ZodMiniArray<z.ZodMiniNumber> =>
  described(description, z.array(z.number()).check(z.length(3)));

const FINISH_SHAPES = {
  lods: list('The lower levels of detail, from the finest. Each has the same bones and morphs, and no clips.', {
    file: text('Its path in the package.'),
    triangles: count(),
  }),
  repair: block('Present if the mesh was changed.', {
    remeshed: described('Whether the surface is a new one. If not, triangles were only taken out.', z.boolean()),
    reasons: phrases('What called for it.'),
    steps: phrases('What was done.'),
    sourceTriangles: count(),
  }),
  face: block("A humanoid's face.", {
    jaw: z.optional(text('The bone that opens the mouth.')),
    leftEye: z.optional(z.string()),
    rightEye: z.optional(z.string()),
    shapes: described(
      "For blink, smile, browsUp, pucker, the visemes aa, ih, ou, ee and oh, and ARKit's shapes: the morphs to drive together.",
      z.record(z.string(), z.array(z.string())),
    ),
    note: z.optional(text('Why it has no rig, or only part of one.')),
  }),
  springs: z.optional(
    list("Chains for a game to swing. The figures mean what they do in VRM 1's spring bones.", {
      kind: z.enum(SPRING_KINDS),
      bones: phrases('From the held end. The last only marks where the chain ends.'),
      stiffness: size(),
      drag: size(),
      gravity: size(),
      radius: figure("A joint's, in metres."),
      colliders: described('Indices into `colliders`.', z.array(count())),
    }),
  ),
  colliders: z.optional(
    list('Capsules that fill the body.', {
      bone: text('The bone that carries it, in whose space it is given.'),
      from: vector('One end of its axis.'),
      to: vector('The other.'),
      radius: size(),
    }),
  ),
  correctives: z.optional(
    list('Morphs for a game to drive under linear skinning, by the angle between `axis` and `target`.', {
      morph: z.string(),
      bone: z.string(),
      axis: vector('A unit vector in the space of `bone`.'),
      parent: z.string(),
      target: vector('A unit vector in the space of `parent`.'),
      spread: figure('Degrees. The weight rises evenly from 0 at this angle to 1 at none.'),
      before: described('Faces round the joint that are distorted in that pose.', count()),
      after: described('The same with the morph.', count()),
    }),
  ),
};

/** Later releases may add fields under the same version, so readers must allow ones that they do not know. */
export const MANIFEST_SHAPE = z.looseObject({
  version: described('The version of this format.', z.literal(MANIFEST_VERSION)),
  bodyPlan: z.enum(BODY_PLANS),
  legs: count(),
  wings: count(),
  height: described('Metres from the floor to the highest point at rest.', size()),
  triangles: count(),
  rig: described(
    'Whether the skeleton and weights were made for the mesh, or kept from the input file.',
    z.enum(['generated', 'file']),
  ),
  target: described('The engine whose conventions the files follow, if any.', z.optional(z.enum(TARGETS))),
  rest: described('The pose that the skin is bound in.', z.enum(REST_POSES)),
  capsule: described(
    'What a game collides with: round the trunk and thighs, without the arms, and resting on the floor.',
    z.looseObject({
      radius: figure('Metres.'),
      height: figure('Metres from tip to tip, with both caps.'),
      center: vector('In model space.'),
      axis: described('It stands along Y, or lies along Z round a body that is longer than tall.', z.enum(['y', 'z'])),
    }),
  ),
  feet: described('The bone at which each foot starts.', z.array(z.string())),
  bones: described(
    'The name of the bone that plays each role, such as pelvis or leftHand.',
    z.record(z.string(), z.string()),
  ),
  clips: z.array(CLIP_SHAPE),
  ...ABILITY_SHAPES,
  ...FINISH_SHAPES,
  warnings: described('What was doubtful about the result.', z.array(z.string())),
});

export type Manifest = z.infer<typeof MANIFEST_SHAPE>;
export type ManifestClip = z.infer<typeof CLIP_SHAPE>;

/** The published JSON Schema of manifest.json. */
export function manifestSchema(): object {
  return { title: 'Rigwright package manifest', ...z.toJSONSchema(MANIFEST_SHAPE) };
}
