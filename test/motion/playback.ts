// Measures clips as an engine plays them, using nothing from src/motion.
import { boundsOf } from '../../src/math/bounds.js';
import * as mat4 from '../../src/math/mat4.js';
import { DEGREE, mean, minBy, range } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { limbOf } from '../../src/model/body.js';
import { carriedPose, samplePose } from '../../src/model/clip.js';
import { isUnder, jointPosition, worldMatrices } from '../../src/model/skeleton.js';
import { ownerOf } from '../../src/model/skin.js';
import { Skinner } from '../../src/model/skinning.js';

/** Plays a clip at a rate that falls between its keys. `millimetre` is scaled to a body 1.75 m tall. */
export function play(character, clip, rate = 67) {
  const { mesh, rig, body } = character;
  const skinner = new Skinner({ positions: mesh.positions }, rig.skin, rig.skeleton);
  const count = Math.round(clip.duration * rate);
  const turning = { duration: clip.duration, turn: clip.rootMotion ? 0 : clip.turn };
  const poses = range(count + 1).map((frame) => {
    const time = (frame * clip.duration) / count;
    return carriedPose(rig.skeleton, samplePose(rig.skeleton, clip, time), turning, time);
  });
  const skins = poses.map((pose) => skinner.deform(pose).positions.slice());
  const worlds = poses.map((pose) => worldMatrices(rig.skeleton, pose));
  const millimetre = boundsOf(mesh.positions).max[1] / 1750;
  const under = (bone) =>
    range(mesh.positions.length / 3).filter((vertex) => isUnder(rig.skeleton, ownerOf(rig.skin, vertex), bone));
  const path = (bone) => worlds.map((world) => jointPosition(world, bone));

  const knees = (side) => {
    const { upper, lower, end } = limbOf(body, 'leg', side);
    const [hip, knee, ankle] = [upper, lower, end].map(path);
    return hip.map((_, at) => vec3.angle(vec3.sub(knee[at], hip[at]), vec3.sub(ankle[at], knee[at])) / DEGREE);
  };

  /**
   * For each frame, the speed over the ground of the shoe's lowest vertex, or undefined if it is 4 mm up. Takes a side
   * or a limb.
   */
  const sliding = (leg) => {
    const shoe = under((leg.kind ? leg : limbOf(body, 'leg', leg)).end);
    const { speed, direction } = clip.travel ?? { speed: 0, direction: vec3.Z };
    return range(count).map((frame) => {
      const lowest = minBy(shoe, (vertex) => skins[frame][3 * vertex + 1]);
      const [from, to] = [vec3.read(skins[frame], lowest), vec3.read(skins[frame + 1], lowest)];
      if (Math.max(from[1], to[1]) > 4 * millimetre) return undefined;
      const velocity = vec3.addScaled(
        vec3.scale(vec3.sub(to, from), count / clip.duration),
        direction,
        clip.rootMotion ? 0 : speed,
      );
      return Math.hypot(velocity[0], velocity[2]);
    });
  };

  const footwork = (leg) => {
    const planted = sliding(leg).filter((speed) => speed !== undefined);
    return { slip: mean(planted) / clip.travel.speed, duty: planted.length / count };
  };

  /** Millimetres that any of some vertices goes into the box round the vertices that one bone owns. */
  const depthIn = (bone, vertices) => {
    const owned = under(bone).filter((vertex) => ownerOf(rig.skin, vertex) === bone);
    const box = boundsOf(owned.flatMap((vertex) => vec3.read(mesh.positions, vertex)));
    const rest = mat4.read(worldMatrices(rig.skeleton), bone);
    const depths = worlds.flatMap((world, frame) => {
      const toRest = mat4.multiply(rest, mat4.invert(mat4.read(world, bone)));
      return vertices.map((vertex) => {
        const point = mat4.transformPoint(toRest, vec3.read(skins[frame], vertex));
        return Math.min(...vec3.sub(point, box.min), ...vec3.sub(box.max, point));
      });
    });
    return depths.reduce((a, b) => Math.max(a, b)) / millimetre;
  };

  const sunk = Math.max(...skins.map((skin) => -boundsOf(skin).min[1])) / millimetre;
  return { skins, millimetre, sunk, under, path, knees, sliding, footwork, depthIn };
}

export function correlation(a, b) {
  const [x, y] = [a, b].map((values) => values.map((value) => value - mean(values)));
  const product = (p, q) => mean(p.map((value, at) => value * q[at]));
  return product(x, y) / Math.sqrt(product(x, x) * product(y, y));
}

export function spanOf(values) {
  return Math.max(...values) - Math.min(...values);
}
