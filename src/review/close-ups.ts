// Lit close-ups of the places that people look at first.
import { type Subject, verticesIn } from '../audit/subject.js';
import { DEGREE, range } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import { type BodyMap, SIDES, sideSign } from '../model/body.js';
import { applyMorphs, type Mesh } from '../model/mesh.js';
import { jointPosition, type Pose, worldMatrices } from '../model/skeleton.js';
import { Skinner } from '../model/skinning.js';
import { fitCamera, VIEWS, type View } from '../render/camera.js';
import type { Cell, Sheet } from '../render/sheet.js';
import { EXPRESSIONS } from '../rig/face/names.js';

export interface CloseUp {
  name: string;
  sheet: Sheet;
}

/** Pixels. */
const SIDE = 340;
const EXPRESSION_SIDE = 272;
const MARGIN = 0.12;

/** The face, the hands and the feet. Hands are also shown as modelled, where the body hides none of them. */
export function closeUps(subject: Subject, body: BodyMap, pose: Pose): CloseUp[] {
  const { surface, rig, regions } = subject;
  const { rest } = rig.skeleton;
  const posed = new Skinner({ positions: surface.positions }, rig.skin, rig.skeleton).deform(pose).positions;
  const verticesOf = (bones: number[]): number[] => {
    const wanted = bones.map((bone) => regions.ofBone[bone]);
    return verticesIn(subject, wanted);
  };
  const cellsOf = (vertices: number[], shown: Pose, views: Record<string, View>): Cell[] => {
    const points = Float32Array.from(
      vertices.flatMap((at) => vec3.read(shown === rest ? surface.positions : posed, at)),
    );
    const cameras = Object.values(views).map((view) => fitCamera(points, view, SIDE, SIDE, MARGIN));
    const scale = Math.min(...cameras.map((camera) => camera.scale));
    const cells = Object.keys(views).map((label, at) => ({ label, pose: shown, camera: { ...cameras[at], scale } }));
    return vertices.length ? cells : [];
  };
  const endsOf = (kind: string, side?: string): number[] =>
    body.limbs.filter((limb) => limb.kind === kind && (!side || limb.side === side)).map(({ end }) => end);

  // Long hair is part of the head, but would leave the face small.
  const [, nape] = jointPosition(worldMatrices(rig.skeleton), body.neck[0] ?? body.head);
  const head = verticesOf([body.head]).filter((vertex) => surface.positions[3 * vertex + 1] >= nape);
  const { front, side, back, threeQuarter, threeQuarterBack } = VIEWS;
  const cells = {
    face: cellsOf(head, pose, { front, 'three-quarters': threeQuarter, side, back: threeQuarterBack }),
    hands: SIDES.toReversed().flatMap((hand) => {
      const [vertices, sign] = [verticesOf(endsOf('arm', hand)), sideSign(hand)];
      return [
        ...cellsOf(vertices, rest, { [`${hand}, as modelled`]: { yaw: sign * 35 * DEGREE, pitch: 35 * DEGREE } }),
        ...cellsOf(vertices, pose, { [`${hand}, posed`]: { yaw: sign * 50 * DEGREE, pitch: 5 * DEGREE } }),
      ];
    }),
    feet: cellsOf(verticesOf(endsOf('leg')), pose, { front, 'three-quarters': threeQuarter, side, back }),
  };
  return Object.entries(cells)
    .filter(([, row]) => row.length)
    .map(([name, row]) => ({ name, sheet: { blocks: [{ rows: [{ cells: row }] }] } }));
}

/** The face in each of the main shapes that it has, framed on what those move. */
export function expressionCloseUps(mesh: Mesh, shapes: Readonly<Record<string, string[]>>): CloseUp[] {
  const shown = Object.keys(EXPRESSIONS).filter((name) => shapes[name]);
  const morphed = shown.map((name) =>
    applyMorphs(mesh, (morph) => (shapes[name].includes(morph.name) ? 1 : morph.weight)),
  );
  const rest = applyMorphs(mesh).positions;
  const isMoved = (vertex: number): boolean =>
    morphed.some(({ positions }) => positions[3 * vertex + 1] !== rest[3 * vertex + 1]);
  const moved = range(rest.length / 3).filter(isMoved);
  if (!moved.length) return [];
  const camera = fitCamera(
    Float32Array.from(moved.flatMap((vertex) => vec3.read(rest, vertex))),
    VIEWS.portrait,
    EXPRESSION_SIDE,
    EXPRESSION_SIDE,
    MARGIN,
  );
  const cells: Cell[] = [
    { label: 'at rest', camera },
    ...shown.map((label, at) => ({ label, camera, vertices: morphed[at] })),
  ];
  const rows = [cells.slice(0, 5), cells.slice(5)].filter((row) => row.length).map((row) => ({ cells: row }));
  return [{ name: 'expressions', sheet: { blocks: [{ rows }] } }];
}
