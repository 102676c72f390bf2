// The morphs that mend what linear skinning does to a bent joint.
import { type Object3D, Vector3 } from 'three';
import type { Manifest } from '../formats/manifest.js';
import { DEGREE } from '../math/scalar.js';
import type { Model } from './model.js';

type Corrective = NonNullable<Manifest['correctives']>[number];

const [axis, target] = [new Vector3(), new Vector3()];

export class Correctives {
  private readonly drivers: { corrective: Corrective; bone: Object3D; parent: Object3D }[];

  constructor(
    private readonly model: Model,
    { correctives = [] }: Manifest,
  ) {
    this.drivers = correctives.map((corrective) => ({
      corrective,
      bone: model.bone(corrective.bone),
      parent: model.bone(corrective.parent),
    }));
  }

  apply(): void {
    for (const { corrective, bone, parent } of this.drivers) {
      axis.fromArray(corrective.axis).transformDirection(bone.matrixWorld);
      target.fromArray(corrective.target).transformDirection(parent.matrixWorld);
      this.model.addMorph(corrective.morph, Math.max(0, 1 - axis.angleTo(target) / (corrective.spread * DEGREE)));
    }
  }
}
