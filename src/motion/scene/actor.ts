// A character made ready to play in scenes. Keep one: it studies each clip once.
import { FootMeter } from '../../audit/footwork.js';
import { subjectOf } from '../../audit/subject.js';
import { type Bounds, boundsOf } from '../../math/bounds.js';
import * as mat4 from '../../math/mat4.js';
import * as quat from '../../math/quat.js';
import { DEGREE, minBy, range, sum } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { type BodyMap, type Limb, limbsOf } from '../../model/body.js';
import type { Character, Rig } from '../../model/character.js';
import { type Clip, overBase, samplePose } from '../../model/clip.js';
import { InputError } from '../../model/errors.js';
import { vertexCount } from '../../model/mesh.js';
import { isUnder, jointPosition, type Pose, worldMatrices } from '../../model/skeleton.js';
import { ownerOf } from '../../model/skin.js';
import { type Skinner, skinnerOfSome } from '../../model/skinning.js';
import { lowestOf } from '../planting.js';
import type { FootShape } from './foot.js';
import { Move, type Way } from './move.js';

export interface Leg extends Pick<Limb, 'upper' | 'lower' | 'end'> {
  /** Metres from the hip to the ankle, by way of the knee. */
  length: number;
  /** Its run of the vertices of `Actor.soles`. */
  sole: { first: number; end: number; heel: number; toe: number };
}

/** A clip that states no turn, and ends facing less than this away from its start, has only swayed. */
const LEAST_TURN = 30 * DEGREE;
/** The cosine of the most that hips may tip from a clip's start to its end, and still be said to have turned. */
const UPRIGHT = 0.8;
/** Of a foot's vertices, those within this share of the leg's length of the floor can touch it. */
const SOLE_DEPTH = 0.08;
/** A sole ends where it curves up by more than one in this many. */
const STEEP = 4;

const STANDING: Clip = { name: '', duration: 0, loop: false, tracks: [], morphTracks: [] };

/** The lowest bone that all of the skin hangs from, or else the first. */
function commonBone({ skeleton, skin }: Rig): number {
  const carriers = [...new Set(skin.joints.filter((_, slot) => skin.weights[slot] > 0))];
  return range(skeleton.names.length).findLast((bone) => carriers.every((each) => isUnder(skeleton, each, bone))) ?? 0;
}

export class Actor {
  readonly rig: Rig;
  readonly body: BodyMap;
  /** At rest. */
  readonly bounds: Bounds;
  /** Those that stand on the floor, and whose feet hang from them. */
  readonly legs: Leg[];
  readonly soles: Skinner;
  readonly restingMorphs: number[][];
  private readonly moves = new Map<Clip, Move>();
  private footMeter?: FootMeter;

  constructor(readonly character: Character) {
    const { mesh, rig, body } = character;
    const { skeleton, skin } = rig;
    this.rig = rig;
    this.body = body;
    this.bounds = boundsOf(mesh.positions);
    this.restingMorphs = mesh.parts.map(({ morphs }) => morphs.map(({ weight }) => weight));

    const worlds = worldMatrices(skeleton);
    const standing = limbsOf(body, 'leg')
      .filter(({ lower, end }) => isUnder(skeleton, end, lower))
      .map(({ upper, lower, end }) => {
        const [hip, knee, ankle] = [upper, lower, end].map((bone) => jointPosition(worlds, bone));
        const length = vec3.distance(hip, knee) + vec3.distance(knee, ankle);
        const isFoot = skeleton.names.map((_, bone) => isUnder(skeleton, bone, end));
        const vertices = range(vertexCount(mesh)).filter(
          (vertex) => mesh.positions[3 * vertex + 1] < SOLE_DEPTH * length && isFoot[ownerOf(skin, vertex)],
        );
        return { upper, lower, end, length, vertices };
      })
      .filter(({ vertices }) => vertices.length > 0);
    this.legs = standing.map(({ vertices, ...leg }, at) => {
      const first = sum(standing.slice(0, at).map((before) => before.vertices.length));
      const endTowards = (way: number): number =>
        first +
        (minBy(
          range(vertices.length),
          (each) => STEEP * mesh.positions[3 * vertices[each] + 1] - way * mesh.positions[3 * vertices[each] + 2],
        ) ?? 0);
      return { ...leg, sole: { first, end: first + vertices.length, heel: endTowards(-1), toe: endTowards(1) } };
    });
    this.soles = skinnerOfSome(
      mesh,
      rig,
      standing.flatMap(({ vertices }) => vertices),
    );
  }

  /** The foot of each leg in a pose. */
  feetIn(pose: Pose, worlds: Float32Array = worldMatrices(this.rig.skeleton, pose)): FootShape[] {
    if (!this.legs.length) return [];
    const { positions } = this.soles.deform(pose);
    return this.legs.map(({ upper, end, sole }) => ({
      hip: jointPosition(worlds, upper),
      ankle: jointPosition(worlds, end),
      heel: vec3.read(positions, sole.heel),
      toe: vec3.read(positions, sole.toe),
      lift: lowestOf(positions.subarray(3 * sole.first, 3 * sole.end)),
    }));
  }

  findClip(name: string): Clip | undefined {
    return this.character.clips.find((clip) => clip.name === name);
  }

  /** With no name, the rest pose. */
  move(name?: string): Move {
    const { clips } = this.character;
    const clip = name === undefined ? STANDING : this.findClip(name);
    if (!clip) {
      const known = clips.length ? `its clips are ${clips.map((other) => other.name).join(', ')}` : 'it has none';
      throw new InputError(`its character has no clip named "${name}"; ${known}`);
    }
    const move = this.moves.get(clip) ?? this.study(clip);
    this.moves.set(clip, move);
    return move;
  }

  private study(clip: Clip): Move {
    const way = this.wayOf(clip);
    // Many programs leave out a cycle's last key, but what walks on the spot is meant to go round.
    const loop = clip.loop || (!clip.travel && !way.isOwn && way.route.travel !== undefined);
    return new Move(this, { ...overBase(clip, this.character.clips), loop }, way);
  }

  /** What a clip states, or else what its hips and feet show. */
  private wayOf(clip: Clip): Way {
    if (clip.travel || clip.turn) return { route: clip, isOwn: clip.rootMotion ?? false };
    if (!(clip.duration > 0) || clip.layer) return { route: { duration: clip.duration }, isOwn: false };
    const { skeleton } = this.rig;
    const hips = this.body.plan === 'prop' ? commonBone(this.rig) : this.body.pelvis;
    const [start, end] = [0, clip.duration].map((time) =>
      mat4.decompose(mat4.read(worldMatrices(skeleton, samplePose(skeleton, clip, time)), hips)),
    );
    // With no roles to go by, the audit finds the feet itself.
    this.footMeter ??= new FootMeter(subjectOf(this.character, this.body.plan === 'prop' ? undefined : this.body));
    const { route, ground } = this.footMeter.measure(clip, vec3.sub(end.translation, start.translation));
    const [x, y, z] = [vec3.X, vec3.Y, vec3.Z].map((axis) =>
      quat.rotate(quat.multiply(end.rotation, quat.invert(start.rotation)), axis),
    );
    const turn = Math.atan2(z[0] - x[2], z[2] + x[0]);
    const turns = ground.source !== 'feet' && y[1] > UPRIGHT && Math.abs(turn) > LEAST_TURN;
    return { route: turns ? { ...route, turn } : route, isOwn: turns || ground.source === 'root' };
  }
}
