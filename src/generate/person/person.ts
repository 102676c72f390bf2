import { region } from '../../geometry/shapes.js';
import type { ImageCodecs } from '../../model/codecs.js';
import type { Description } from '../description/shape.js';
import type { Generated } from '../generated.js';
import { placeLayer } from '../sculpt/layer.js';
import { meshFromLayers } from '../sculpt/layered-mesh.js';
import { bodyOf } from './body.js';
import { buildFrame } from './frame.js';
import { headOf } from './head/head.js';
import { buildSkull } from './head/skull.js';
import { jointsOf } from './joints.js';
import { bodyLayer, footLayer, handLayer } from './skin.js';

export async function sculptPerson(description: Description, { codecs }: { codecs: ImageCodecs }): Promise<Generated> {
  const frame = buildFrame(description);
  const head = headOf(buildSkull(frame), {});
  const layers = [
    bodyLayer(
      frame,
      bodyOf(frame, 'skin'),
      region(() => -10),
    ),
    handLayer(frame),
    footLayer(frame),
    ...head.layers.map((layer) => placeLayer(layer, frame.headBase, frame.headSize)),
  ];
  const mesh = await meshFromLayers(layers, codecs);
  return { asset: { mesh, clips: [] }, plan: 'humanoid', known: { ...jointsOf(frame), face: head.map }, warnings: [] };
}
