import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Vec3 } from '../../../math/vec3.js';
import type { Character, Rig } from '../../../model/character.js';
import { capitalised } from '../../../model/words.js';
import { twinsOf } from '../../../motion/posing.js';
import { weightColors } from '../../../render/overlays.js';
import { BRUSHES, paintWeights, type Stroke } from '../../../rig/weights/paint.js';
import type { Figure } from '../stage/figure.js';
import { useShown } from '../stage/stage.js';
import { attempt } from '../state/notices.js';
import { boneLabel, boneRows } from '../ui/bones.js';
import { Section, Segmented, Slider } from '../ui/controls.js';
import { FinalButton } from '../ui/dialog.js';
import { List } from '../ui/list.js';
import { Brush } from './brush.js';
import type { Bench } from './draft.js';

/** Shares of the body's height. */
const RADIUS = { min: 0.005, max: 0.15, step: 0.001, usual: 0.035 };

/** A rig with strokes on it. While they only grow, only the new dabs are laid. */
class Canvas {
  rig!: Rig;
  private laid: Stroke[] = [];

  constructor(private readonly character: Character) {
    this.clear();
  }

  paint(strokes: Stroke[]): void {
    if (this.laid.some((stroke, at) => stroke !== strokes[at])) this.clear();
    paintWeights(this.character.mesh, this.rig, strokes.slice(this.laid.length));
    this.laid = strokes;
  }

  private clear(): void {
    const { rig } = this.character;
    this.rig = { ...rig, skin: { joints: rig.skin.joints.slice(), weights: rig.skin.weights.slice() } };
    this.laid = [];
  }
}

export function PaintPanel({ bench, still, moving }: { bench: Bench; still: Figure; moving: Figure }): JSX.Element {
  const { model, viewport, draft, isMirrored } = bench;
  const { character, detail } = model;
  const { names } = character.rig.skeleton;
  const [boneName, setBoneName] = useState(names[character.body.limbs[0]?.upper ?? character.body.pelvis]);
  const [tip, setTip] = useState({ brush: BRUSHES[0] as Stroke['brush'], size: RADIUS.usual, strength: 0.3 });
  const [canvas, twins, rows] = useMemo(
    () => [new Canvas(character), twinsOf(character.rig.skeleton), boneRows(character)] as const,
    [model],
  );
  const brush = useShown(viewport, () => new Brush(viewport, character.mesh), [model]);
  const [bone, radius] = [Math.max(0, names.indexOf(boneName)), tip.size * detail.height];
  const { strokes } = draft.value;

  brush.object.scale.setScalar(radius);
  brush.begin = () => {
    const gesture = {};
    const dab = (on: number, point: Vec3): Stroke => ({
      brush: tip.brush,
      bone: names[on],
      points: [point],
      radius,
      strength: tip.strength,
    });
    return ([x, y, z]) => {
      if (bench.isWaiting) return;
      const dabs = [dab(bone, [x, y, z]), ...(isMirrored ? [dab(twins[bone], [-x, y, z])] : [])];
      draft.set({ ...draft.value, strokes: [...draft.value.strokes, ...dabs] }, gesture);
    };
  };
  useLayoutEffect(() => {
    canvas.paint(strokes);
    still.tint(weightColors(canvas.rig.skin, bone));
    moving.setSkin(canvas.rig.skin);
    viewport.invalidate();
    return () => still.tint();
  }, [canvas, strokes, bone]);

  return (
    <>
      <Section title="Brush">
        <Segmented
          label="Brush"
          value={tip.brush}
          choices={BRUSHES.map((each) => [each, capitalised(each)])}
          onChange={(to) => setTip({ ...tip, brush: to })}
        />
        <Slider label="Size" {...RADIUS} value={tip.size} onChange={(size) => setTip({ ...tip, size })} />
        <Slider
          label="Strength"
          min={0.02}
          value={tip.strength}
          onChange={(strength) => setTip({ ...tip, strength })}
        />
        <p class="hint">Paint on the body. Red follows the bone wholly, and blue not at all.</p>
        {detail.edits.strokes.length > 0 && (
          <FinalButton
            label="Remove all paint"
            loss="Every stroke on this character is lost."
            onConfirm={() => attempt(() => bench.rebuild({ strokes: null }))}
          />
        )}
      </Section>
      <Section title="Bone" aside={<b>{boneLabel(character, bone)}</b>}>
        <List label="Bones" rows={rows} value={bone} onChange={(to) => setBoneName(names[to])} />
      </Section>
    </>
  );
}
