// TexNet for live play on WebGPU, with no framework.
import { InputError } from '../../model/errors.js';
import type { RgbaImage } from '../../model/material.js';
import type { Pose } from '../../model/skeleton.js';
import type { Template } from '../capture.js';
import type { WindowShape } from '../window.js';
import { atlasOf } from './atlas.js';
import { InputMaps, type Viewpoint } from './inputs.js';
import { checkWeights, firstWeights, planLayers, type TextureShape } from './layers.js';
import { squareTexture } from './lookup.js';
import { GROUP_SIDE, layerShader, relightShader } from './shaders.js';
import { tapsOf } from './taps.js';

/** WebGPU's flags. They are globals only in a browser, and a device may come from elsewhere. */
const USAGE = { mapRead: 0x1, copySource: 0x4, copyTarget: 0x8, storage: 0x80 };
const MAP_READ = 0x1;

interface Pass {
  pipeline: GPUComputePipeline;
  group: GPUBindGroup;
  side: number;
  depth: number;
}

/** It gives `TextureNet`'s textures, to within one level in 255. */
export class GpuTextureNet {
  private readonly inputs: InputMaps;
  private readonly buffers: GPUBuffer[] = [];
  private readonly passes: Pass[];
  private readonly input: GPUBuffer;
  private readonly painted: GPUBuffer;
  private readonly side: number;

  constructor(
    private readonly device: GPUDevice,
    template: Template,
    window: WindowShape,
    shape: TextureShape,
    weights?: Float32Array,
  ) {
    const plan = planLayers(window, shape);
    if (weights) checkWeights(plan, weights);
    const atlas = atlasOf(template, shape.side);
    this.inputs = new InputMaps(template, window, atlas.cells);
    this.side = atlas.texels.side;
    const maps = plan.maps.map(({ side, channels }) => this.allocate(4 * side * side * channels));
    const stored = this.put(weights ?? firstWeights(plan, 0));
    this.passes = plan.layers.map((layer, at) => {
      const bound = [maps[at + 1], stored, ...layer.sources.map((source) => maps[source])];
      return this.passOf(layerShader(plan, layer), bound, layer.side, layer.outputs / 4);
    });
    const { cells, shares } = tapsOf(template, atlas);
    const tables = [squareTexture(template.texture, this.side).pixels, cells, shares].map((table) => this.put(table));
    this.input = maps[0];
    this.painted = this.allocate(4 * this.side ** 2);
    const bound = [this.painted, ...tables, maps[plan.layers.length]];
    this.passes.push(this.passOf(relightShader(this.side), bound, this.side, 1));
  }

  /** Calls may overlap: each gets the texture of its own poses. */
  async predict(poses: readonly Pose[], camera: Viewpoint): Promise<RgbaImage> {
    const { device, painted, side } = this;
    const input = this.inputs.draw(poses, camera);
    // A device reports a fault only when asked, and would otherwise hand back a black texture.
    device.pushErrorScope('validation');
    this.write(this.input, input);
    const readable = device.createBuffer({ size: painted.size, usage: USAGE.mapRead | USAGE.copyTarget });
    const encoder = device.createCommandEncoder();
    this.encode(encoder.beginComputePass());
    encoder.copyBufferToBuffer(painted, 0, readable, 0, painted.size);
    device.queue.submit([encoder.finish()]);
    try {
      const [fault] = await Promise.all([device.popErrorScope(), readable.mapAsync(MAP_READ)]);
      if (fault) throw new Error(`WebGPU could not run the texture network: ${fault.message}`);
      return { width: side, height: side, pixels: new Uint8Array(readable.getMappedRange().slice(0)) };
    } finally {
      readable.destroy();
    }
  }

  /** Frees its memory on the device. */
  destroy(): void {
    for (const buffer of this.buffers) buffer.destroy();
  }

  private encode(compute: GPUComputePassEncoder): void {
    for (const { pipeline, group, side, depth } of this.passes) {
      const groups = Math.ceil(side / GROUP_SIDE);
      compute.setPipeline(pipeline);
      compute.setBindGroup(0, group);
      compute.dispatchWorkgroups(groups, groups, depth);
    }
    compute.end();
  }

  private allocate(size: number): GPUBuffer {
    const { maxStorageBufferBindingSize, maxBufferSize } = this.device.limits;
    if (size > Math.min(maxStorageBufferBindingSize, maxBufferSize)) {
      this.destroy();
      throw new InputError(
        `the texture network needs a buffer of ${size} bytes; ask for a device with that maxStorageBufferBindingSize and maxBufferSize`,
      );
    }
    const buffer = this.device.createBuffer({ size, usage: USAGE.storage | USAGE.copySource | USAGE.copyTarget });
    this.buffers.push(buffer);
    return buffer;
  }

  private put(values: ArrayBufferView): GPUBuffer {
    const buffer = this.allocate(values.byteLength);
    this.write(buffer, values);
    return buffer;
  }

  private write(to: GPUBuffer, { buffer, byteOffset, byteLength }: ArrayBufferView): void {
    this.device.queue.writeBuffer(to, 0, buffer, byteOffset, byteLength);
  }

  private passOf(code: string, bound: GPUBuffer[], side: number, depth: number): Pass {
    const { device } = this;
    const module = device.createShaderModule({ code });
    const pipeline = device.createComputePipeline({ layout: 'auto', compute: { module, entryPoint: 'main' } });
    const entries = bound.map((buffer, binding) => ({ binding, resource: { buffer } }));
    return {
      pipeline,
      group: device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }),
      side,
      depth,
    };
  }
}
