// A mouth's clips. They move only the jaw, the throat and the tongue, so a game plays them over any other.
import { DistortionMeter } from '../../audit/distortion.js';
import { faceAreas } from '../../geometry/topology.js';
import { type Knot, sampleCurve } from '../../math/curve.js';
import { clamp, DEGREE, lerp, range, sum } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import type { Maw } from '../../model/body.js';
import { Skinner } from '../../model/skinning.js';
import { type Act, type Moves, sine, slowTiming } from './act.js';
import type { Animal } from './animal.js';
import { angles, type Posture } from './posture.js';

export interface MawFacts {
  /** Degrees. */
  gape: number;
  bones: string[];
}

/** Curves over a clip. The jaw goes from -1, shut, through 0, as modelled, to 1, its widest. The others go up to 1. */
interface Script {
  seconds: number;
  jaw: Knot[];
  throat?: Knot[];
  tongue?: Knot[];
  /** How many times the jaw and the throat shudder. */
  shudders?: number;
  loop?: boolean;
}

const SCRIPTS = {
  gape: {
    seconds: 1.6,
    jaw: [
      [0, 0],
      [0.35, 1],
      [0.65, 1],
      [1, 0],
    ],
    tongue: [
      [0, 0],
      [0.5, 0.5],
      [1, 0],
    ],
  },
  bite: {
    seconds: 0.8,
    jaw: [
      [0, 0],
      [0.38, 0.9],
      [0.52, -1],
      [0.75, -1],
      [1, 0],
    ],
  },
  roar: {
    seconds: 2.2,
    jaw: [
      [0, 0],
      [0.1, -0.5],
      [0.25, 0.92],
      [0.78, 0.8],
      [1, 0],
    ],
    throat: [
      [0, 0],
      [0.12, 0.6],
      [0.8, 0.2],
      [1, 0],
    ],
    tongue: [
      [0, 0],
      [0.3, 1],
      [0.75, 0.8],
      [1, 0],
    ],
    shudders: 8,
  },
  breath: {
    seconds: 1,
    jaw: [
      [0, 0.75],
      [1, 0.75],
    ],
    throat: [
      [0, 0.4],
      [1, 0.4],
    ],
    shudders: 3,
    loop: true,
  },
  swallow: {
    seconds: 1.2,
    jaw: [
      [0, 0],
      [0.2, 0.2],
      [0.35, -1],
      [0.8, -1],
      [1, 0],
    ],
    throat: [
      [0, 0],
      [0.35, -0.3],
      [0.6, 0.7],
      [1, 0],
    ],
  },
  engulf: {
    seconds: 2,
    jaw: [
      [0, 0],
      [0.3, 1],
      [0.55, 1],
      [0.95, -1],
      [1, -1],
    ],
    throat: [
      [0, 0],
      [0.2, 0.1],
      [0.75, 1],
      [1, 1],
    ],
  },
  purge: {
    seconds: 2,
    jaw: [
      [0, -1],
      [0.15, -0.4],
      [0.8, -0.4],
      [1, 0],
    ],
    throat: [
      [0, 1],
      [0.8, -0.25],
      [1, 0],
    ],
    tongue: [
      [0, 0],
      [0.5, 0.6],
      [1, 0],
    ],
  },
} satisfies Record<string, Script>;

const OF_SWIMMERS = ['gape', 'bite', 'swallow', 'engulf', 'purge'] as const;
const OF_OTHERS = ['gape', 'bite', 'roar', 'breath', 'swallow'] as const;
const WIDEST = 52 * DEGREE;
const GAPE_STEP = 2.5 * DEGREE;
/** The share of the head's skin that a gape may distort. The corners of the lips always take some. */
const MOST_DISTORTED = 0.03;
/** Teeth stand in the last of a modelled gape. */
const SHUT = 0.15;
/** In lengths of the jaw. */
const THROAT_SWELL = 0.22;
const TONGUE_LIFT = 14 * DEGREE;
const SHUDDER = 0.06;

/** How much wider than it is modelled the mouth opens before its skin is spoilt. */
function roomToOpen(animal: Animal, { jaw, restGape }: Maw): number {
  const { mesh, rig, body } = animal.character;
  const [meter, skinner] = [
    new DistortionMeter(mesh),
    new Skinner({ positions: mesh.positions }, rig.skin, rig.skeleton),
  ];
  const [areas, head] = [faceAreas(mesh), new Set(animal.verticesUnder([body.head]))];
  const headArea = sum(areas.filter((_, face) => head.has(mesh.indices[3 * face])));
  const isSpoilt = (opening: number): boolean => {
    const posture = animal.posture();
    posture.bend([jaw], angles({ up: -opening }));
    const { crushed, stretched, sheared } = meter.measure(skinner.positionsIn(animal.placeTrunk(posture)));
    return (
      sum([...new Set([...crushed, ...stretched, ...sheared])].map((face) => areas[face])) > MOST_DISTORTED * headArea
    );
  };
  const openings = range(Math.max(1, Math.floor((WIDEST - restGape) / GAPE_STEP))).map(
    (step) => (step + 1) * GAPE_STEP,
  );
  return openings.find((opening) => isSpoilt(opening + GAPE_STEP)) ?? openings[openings.length - 1];
}

export function biting(animal: Animal, maw: Maw): Moves<MawFacts> {
  const { jaw, throat, tongue, restGape } = maw;
  const room = roomToOpen(animal, maw);
  const [hinge, chin] = animal.lineOf([jaw]);
  const length = vec3.distance(hinge, chin);
  const pace = clamp(Math.sqrt(animal.size), 0.7, 1.5);
  const actOf = (script: Script): Act => {
    const at = (share: number): Posture => {
      const [opening, swell, lift] = [script.jaw, script.throat, script.tongue].map((knots) =>
        knots ? sampleCurve(knots, share) : 0,
      );
      const shudder = SHUDDER * Math.max(0, opening) * sine((script.shudders ?? 0) * share);
      const posture = animal.posture();
      posture.bend(
        [jaw],
        angles({
          up: opening > 0 ? -(opening + shudder) * room : lerp(0, (1 - SHUT) * Math.max(0, restGape), -opening),
        }),
      );
      posture.bend([tongue], angles({ up: TONGUE_LIFT * lift }));
      posture.slides[throat] = [0, -THROAT_SWELL * length * (swell + 2 * shudder), 0];
      return posture;
    };
    return { ...slowTiming(pace * script.seconds), loop: script.loop ?? false, isLayer: true, at };
  };
  const names = animal.body.plan === 'fish' ? OF_SWIMMERS : OF_OTHERS;
  return {
    acts: Object.fromEntries(names.map((name) => [name, actOf(SCRIPTS[name])])),
    facts: {
      gape: (restGape + room) / DEGREE,
      bones: [jaw, throat, tongue].map((bone) => animal.rest.skeleton.names[bone]),
    },
  };
}
