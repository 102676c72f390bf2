// Sculpts the animal that a description names.
import { clay } from '../../geometry/clay.js';
import type { Shape } from '../../geometry/shapes.js';
import { surfaceNets } from '../../geometry/surface-nets.js';
import { faceAreas } from '../../geometry/topology.js';
import { boundsOf, extentOf } from '../../math/bounds.js';
import * as mat4 from '../../math/mat4.js';
import { sum } from '../../math/scalar.js';
import type { ImageCodecs } from '../../model/codecs.js';
import { InputError } from '../../model/errors.js';
import { transformAsset } from '../../model/transform.js';
import type { Description } from '../description/shape.js';
import type { Generated } from '../generated.js';
import { hideTexture } from '../sculpt/grains.js';
import type { Layer } from '../sculpt/layer.js';
import { bakeLayers, meshFromBatches } from '../sculpt/layered-mesh.js';
import type { Look } from '../sculpt/look.js';
import { bugOf } from './bug.js';
import { ANIMAL_KINDS, type AnimalKind } from './kinds.js';
import { joined, type Part } from './part.js';
import { serpentOf } from './serpent.js';
import { SPECIES, type Species } from './species/index.js';
import { swimmerOf } from './swimmer.js';
import { type Traits, traitsOf } from './traits.js';
import { warningsFor } from './unused.js';
import { walkerOf } from './walker.js';

/** The squares of the grid that cover the skin, and the cells along its longest side when its area is first measured. */
const SKIN_SQUARES = 36_000;
const GLANCE_CELLS = 48;
/** The size of a body in its own unit, for the grain of its hide. */
const GRAIN_SIZE = 1.8;
/** Wings take their share of the triangles from the skin. */
const THINNING = { usual: 7.5, winged: 11 };

function cellFor(solid: Shape): number {
  const glance = surfaceNets(solid, solid.bounds, Math.max(...extentOf(solid.bounds)) / GLANCE_CELLS);
  return Math.sqrt(sum(faceAreas(glance)) / SKIN_SQUARES);
}

function bodyOf(species: Species, traits: Traits): Part {
  switch (species.body) {
    case 'walker':
      return walkerOf(species, traits);
    case 'swimmer':
      return swimmerOf(species, traits);
    case 'serpent':
      return serpentOf(species, traits);
    case 'bug':
      return bugOf(species, traits);
  }
}

/** A grain would cover belly plates and the tongue too, so scales are painted where they grow. */
function textureOf({ hide }: Traits): Pick<Look, 'finish' | 'grain'> {
  return hide === 'scales' ? { finish: 'skin' } : hideTexture(hide, GRAIN_SIZE);
}

/** An animal in its body's own unit. The first layer is its skin. */
export function animalLayers(kind: AnimalKind, description: Description): Layer[] {
  const [species, traits] = [SPECIES[kind], traitsOf(description)];
  const { strokes, paints, layers } = joined(bodyOf(species, traits));
  const solid = clay(strokes);
  return [
    {
      name: 'body',
      solid,
      cell: cellFor(solid),
      thinning: species.plan === 'bird' ? THINNING.winged : THINNING.usual,
      look: { color: traits.color('main'), paints, ...textureOf(traits) },
    },
    ...layers,
  ];
}

/** A textured, unrigged animal of the description's kind and height. */
export async function sculptAnimal(description: Description, { codecs }: { codecs: ImageCodecs }): Promise<Generated> {
  const kind = description.who.animal;
  if (!kind || !Object.hasOwn(SPECIES, kind))
    throw new InputError(`"who.animal" must be one of ${ANIMAL_KINDS.join(', ')}, not ${kind}`);
  const mesh = await meshFromBatches([await bakeLayers('body', animalLayers(kind, description))], codecs);
  const { min, max } = boundsOf(mesh.positions);
  const scale = description.height / (max[1] - min[1]);
  const toModel = mat4.compose([0, -scale * min[1], 0], undefined, [scale, scale, scale]);
  return {
    asset: transformAsset({ mesh, clips: [] }, toModel),
    plan: SPECIES[kind].plan,
    warnings: warningsFor(kind, description),
  };
}
