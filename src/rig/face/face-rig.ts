// Gives a humanoid a face that moves: a jaw, eye bones and morphs.

import { SurfaceLook } from '../../geometry/surface-look.js';
import { extentOf } from '../../math/bounds.js';
import * as mat4 from '../../math/mat4.js';
import { mean } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { SIDES, type Side } from '../../model/body.js';
import type { Character } from '../../model/character.js';
import type { ImageCodecs } from '../../model/codecs.js';
import { partsOfVertices } from '../../model/edit.js';
import { withBones, withMorphs, withPart } from '../../model/extend.js';
import type { Material } from '../../model/material.js';
import { isUnder } from '../../model/skeleton.js';
import { ownerOf, setWeights, weightsOf } from '../../model/skin.js';
import { capitalised } from '../../model/words.js';
import { loadScene } from '../../render/scene.js';
import type { Networks } from '../../vision/networks.js';
import type { KnownHumanoid } from '../known.js';
import { anatomyOf, type FaceAnatomy, type FaceVertex } from './anatomy.js';
import { faceBonesOf } from './bones.js';
import { type Shape, upperShapes } from './eye-shapes.js';
import { HeadView } from './head-view.js';
import { EYE_MATERIAL, eyeCap, MOUTH_MATERIAL, mouthInside } from './insides.js';
import { centreOf, type FaceMap, jawUnit } from './map.js';
import { normalChanger } from './morph-normals.js';
import { lowerShapes } from './mouth-shapes.js';
import { EXPRESSIONS, ownShapes, VISEMES } from './names.js';
import { cutEyes, cutMouth, isMouthOpen } from './openings.js';
import { Portrait } from './portrait.js';
import { type FaceReading, readFace } from './read.js';

/** By the names of bones and morphs. */
export interface FaceRig {
  jaw?: string;
  leftEye?: string;
  rightEye?: string;
  /** For each shape, the morphs to drive together. */
  shapes: Record<string, string[]>;
  /** Why there is no rig, or only part of one. */
  note?: string;
}

export interface FaceOptions {
  codecs: ImageCodecs;
  /** Without them a face is read from its pieces alone. */
  networks?: Networks;
  /** A face that its maker has mapped is not read. */
  known?: KnownHumanoid;
}

/** As a share of the eyes' spacing: a vertex that would move less stays, which keeps a morph sparse. */
const FAINTEST_MOVE = 5e-4;
/** In that spacing too: how far behind the eyes any shape reaches. */
const FACE_DEPTH = 1.3;
/** A rig's bone is a feature's if this share of its skin lies in that. */
const OWN_SHARE = 0.7;

/** Cuts what is closed, unless the file's own morphs already move it, and puts in what will show. */
function opened(given: HeadView, look: SurfaceLook, map: FaceMap, own: FaceRig['shapes']): HeadView {
  const { eyes, seam, unit } = map;
  const { head } = given.character.body;
  const { parts, materials } = given.character.mesh;
  const skin = partsOfVertices(given.character.mesh)[given.see(0, centreOf(eyes.left)[1])?.piece.vertices[0] ?? 0];
  const { KHR_materials_unlit: unlit } = materials[parts[skin].material].extensions;
  const litLikeSkin = (material: Material): Material =>
    unlit ? { ...material, extensions: { KHR_materials_unlit: unlit } } : material;
  let view = given;
  if (eyes.left.kind === 'painted' && !own.blink && !own.eyeBlinkLeft) {
    const capped = (character: Character, side: Side): Character =>
      withPart(character, eyeCap(given, look, eyes[side], `${side} eye`), litLikeSkin(EYE_MATERIAL), head);
    view = new HeadView(SIDES.reduce(capped, cutEyes(given, [eyes.left, eyes.right], unit)));
  }
  if (!seam || ['jawOpen', ...VISEMES].some((shape) => own[shape]) || isMouthOpen(view, seam, unit)) return view;
  const cut = cutMouth(view, seam, unit);
  if (cut.upper.length < 2) return view;
  return new HeadView(
    withPart(cut.character, mouthInside(view, cut, seam, jawUnit(map, seam)), litLikeSkin(MOUTH_MATERIAL), head),
  );
}

/**
 * Hands `shareOf` each vertex from the head to a new bone, unless a bone under the head carries most of them already.
 */
function withFaceBone(
  character: Character,
  name: string,
  at: Vec3,
  vertices: readonly FaceVertex[],
  shareOf: (vertex: FaceVertex) => number,
): [Character, string] {
  const { rig: old, body } = character;
  const ownerAt = ({ vertex }: FaceVertex): number => ownerOf(old.skin, vertex);
  const carried = vertices.filter((vertex) => shareOf(vertex) > 0.9).map(ownerAt);
  const isMain = (bone: number): boolean =>
    isUnder(old.skeleton, bone, body.head) && carried.filter((each) => each === bone).length > carried.length / 2;
  const parent = [...new Set(carried)].find(isMain) ?? body.head;
  // A bone that carries both eyes, or the whole face, is not this feature's own.
  const isOwn =
    parent !== body.head &&
    mean(vertices.filter((each) => ownerAt(each) === parent).map((each) => +(shareOf(each) > 0.3))) > OWN_SHARE;
  if (isOwn) return [character, old.skeleton.names[parent]];
  const [prefix] = /^.*:|^/.exec(old.skeleton.names[body.head]) ?? [];
  const rig = withBones(old, [{ name: prefix + name, parent, world: mat4.compose(at) }]);
  const bone = old.skeleton.names.length;
  for (const each of vertices.filter((vertex) => shareOf(vertex) > 0.005)) {
    const weights = weightsOf(rig.skin, each.vertex);
    const taken = Math.min(shareOf(each), weights.get(parent) ?? 0);
    setWeights(rig.skin, each.vertex, weights.set(parent, (weights.get(parent) ?? 0) - taken).set(bone, taken));
  }
  return [{ ...character, rig }, rig.skeleton.names[bone]];
}

function withFaceBones(
  given: Character,
  { vertices, pivots, hinge }: FaceAnatomy,
): [Character, Omit<FaceRig, 'shapes'>] {
  let character = given;
  const names: Omit<FaceRig, 'shapes'> = {};
  if (hinge) [character, names.jaw] = withFaceBone(character, 'Jaw', hinge, vertices, ({ jaw }) => jaw);
  const hasBall = (side: Side): boolean => vertices.some(({ kind }) => kind === side);
  for (const side of SIDES.filter(hasBall))
    [character, names[`${side}Eye`]] = withFaceBone(
      character,
      `${capitalised(side)}Eye`,
      pivots[side],
      vertices,
      ({ kind }) => +(kind === side),
    );
  return [character, names];
}

type Moves = Map<number, Vec3>;

/**
 * The vertices that each of ARKit's shapes moves, if the face has the features, and each expression that they make up.
 */
function movesOf(map: FaceMap, anatomy: FaceAnatomy): [string, Moves][] {
  const { seam, unit, eyes, chin } = map;
  const shapes = { ...upperShapes(map, anatomy), ...(seam && anatomy.hinge && lowerShapes(map, seam, anatomy.hinge)) };
  const isOfFace = ({ point: [, y, z] }: FaceVertex): boolean =>
    y > chin - unit && z > centreOf(eyes.left)[2] - FACE_DEPTH * unit;
  const vertices = anatomy.vertices.filter((each) => each.jaw > 0 || isOfFace(each));
  const sampled = (shape: Shape): Moves => {
    const moves: Moves = new Map();
    for (const each of vertices) {
      const move = shape(each);
      if (vec3.length(move) > FAINTEST_MOVE * unit) moves.set(each.vertex, move);
    }
    return moves;
  };
  const basic = new Map(Object.entries(shapes).map(([name, shape]) => [name, sampled(shape)]));
  const mixed = (mix: Record<string, number>): Moves => {
    const moves: Moves = new Map();
    for (const [name, weight] of Object.entries(mix))
      for (const [vertex, move] of basic.get(name) ?? [])
        moves.set(vertex, vec3.addScaled(moves.get(vertex) ?? vec3.ZERO, move, weight));
    return moves;
  };
  const mixes = Object.entries(EXPRESSIONS).filter(([, mix]) => Object.keys(mix).every((name) => basic.has(name)));
  return [...mixes.map(([name, mix]): [string, Moves] => [name, mixed(mix)]), ...basic];
}

/** A face that cannot be read is left as it is, with a note. The file's own morphs and face bones are always kept. */
export async function rigFace(
  given: Character,
  { codecs, networks, known }: FaceOptions,
): Promise<{ character: Character; face: FaceRig }> {
  const [own, first] = [ownShapes(given.mesh), new HeadView(given)];
  const ownBones = Object.entries(faceBonesOf(given));
  const unread = (why: string): { character: Character; face: FaceRig } => ({
    character: given,
    face: {
      ...Object.fromEntries(ownBones.map(([role, bone]) => [role, given.rig.skeleton.names[bone]])),
      shapes: own,
      note: `${Object.keys(own).length ? 'no shapes were added to its own' : 'not rigged'}, since ${why}`,
    },
  });
  if (first.isEmpty) return unread('no skin follows its head');
  if (!(extentOf(first.bounds)[1] > 0)) return unread('the skin that follows its head has no height');
  const scene = await loadScene(given, codecs);
  const read = async (portrait: Portrait): Promise<FaceReading | string> =>
    readFace(first, portrait, networks && (await portrait.landmarks(networks)));
  const reading = known?.face
    ? { map: known.face, mouthless: known.face.seam ? undefined : 'it has no mouth that can open' }
    : await read(new Portrait(first, scene));
  if (typeof reading === 'string')
    return unread(networks ? reading : 'no pieces are eyes, and the option networks is needed to look for others');
  const { map, mouthless } = reading;
  const view = opened(first, new SurfaceLook(given.mesh, scene.images), map, own);
  const cut = view.character;
  const anatomy = anatomyOf(view, map);
  const [boned, bones] = withFaceBones(cut, anatomy);
  const normalsFor = normalChanger(view);
  const morphs = movesOf(map, anatomy)
    .filter(([name, moves]) => moves.size && !own[name])
    .map(([name, moves]) => {
      const positions = new Float32Array(cut.mesh.positions.length);
      for (const [vertex, move] of moves) vec3.write(positions, vertex, move);
      return { name, positions, normals: normalsFor(moves) };
    });
  const shapes = { ...Object.fromEntries(morphs.map(({ name }) => [name, [name]])), ...own };
  return {
    character: withMorphs(boned, morphs),
    face: { ...bones, shapes, note: mouthless && `only the eyes and brows are rigged, since ${mouthless}` },
  };
}
