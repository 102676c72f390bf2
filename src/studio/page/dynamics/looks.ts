// The two ways to show learned dynamics on a figure's bones.
import { type Camera, Group, type Object3D } from 'three';
import type { Template } from '../../../dynamics/capture.js';
import type { ClipReader, Playback } from '../../../dynamics/use/clip-reader.js';
import * as mat4 from '../../../math/mat4.js';
import * as vec3 from '../../../math/vec3.js';
import { TemplateMesh, viewpointOf } from '../../../runtime/dynamics/template-mesh.js';
import type { Figure } from '../stage/figure.js';
import type { OwnWorker } from '../state/own-worker.js';
import type { Reader } from '../worker.js';

export interface Moment {
  playback: Playback;
  time: number;
  camera: Camera;
}

export interface Look {
  object: Object3D;
  hasGpu: boolean;
  /** What it depends on in a moment, beside the playback. */
  keyOf(moment: Moment): string;
  show(moment: Moment): Promise<void>;
  dispose(): void;
}

export type OpenLook = (
  worker: OwnWorker<Reader>,
  figure: Figure,
  reader: ClipReader,
  template: Template,
) => Promise<Look>;

/** The template, with its learned texture. */
export const openTemplate: OpenLook = async (worker, figure, reader, template) => {
  const hasGpu = await worker.call((remote) => remote.openTexture());
  const mesh = new TemplateMesh(template, reader.binding, figure.skeleton);
  const scale = vec3.length(mat4.column(reader.binding.fromModel, 0));
  return {
    object: mesh.object,
    hasGpu,
    keyOf: ({ time, camera }) => JSON.stringify([time, viewpointOf(camera, scale)]),
    show: async ({ playback, time, camera }) => {
      const [poses, viewpoint] = [reader.windowAt(playback, time), viewpointOf(camera, scale)];
      const { offsets, texture } = await worker.call((remote) => remote.predictTemplate(poses, viewpoint));
      mesh.setOffsets(offsets);
      mesh.setTexture(texture);
    },
    dispose: () => mesh.dispose(),
  };
};

/** The character's own mesh and materials, with the cloth moved. */
export const openOwnMesh: OpenLook = async (worker, figure, reader) => {
  const { mesh, rig } = figure.model.character;
  const { positions, normals, indices } = mesh;
  const vertices = await worker.call((remote) =>
    remote.openCloth({ positions, normals, indices }, rig.skin, reader.binding.toModel),
  );
  const moved = { positions: positions.slice(), normals: normals.slice() };
  const meshes = figure.twinsOf({ ...mesh, ...moved });
  const ofCloth = meshes.filter((_, part) => {
    const { firstVertex, vertexCount } = mesh.parts[part];
    return vertices.some((vertex) => vertex >= firstVertex && vertex < firstVertex + vertexCount);
  });
  return {
    object: new Group().add(...meshes),
    hasGpu: false,
    keyOf: ({ time }) => String(time),
    show: async ({ playback, time }) => {
      const [poses, moves] = [reader.windowAt(playback, time), reader.movesOf(playback.poseAt(time))];
      const changes = await worker.call((remote) => remote.predictCloth(poses, moves));
      for (const kind of ['positions', 'normals'] as const) {
        const [to, rest, change] = [moved[kind], mesh[kind], changes[kind]];
        vertices.forEach((vertex, at) => {
          for (let axis = 0; axis < 3; axis++) to[3 * vertex + axis] = rest[3 * vertex + axis] + change[3 * at + axis];
        });
      }
      for (const { geometry } of ofCloth)
        for (const name of ['position', 'normal']) geometry.getAttribute(name).needsUpdate = true;
    },
    dispose: () => {
      for (const { geometry } of meshes) geometry.dispose();
    },
  };
};
