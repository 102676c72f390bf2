import { describe, expect, it } from 'vitest';
import { formatBoneMap, parseBoneMap } from '../../../src/rig/roles/bone-map.js';
import { ACTOR, bare, captured, limbError, retargeted } from '../../support/captures.js';
import { RIG_STYLES, renamed, styledRig } from '../../support/rig-styles.js';

const walk = captured(ACTOR, 'walk', 1.25);
const numbered = (_: string, bone: number) => `bone_${bone}`;
const withoutHips = ({ hips, ...others }) => others;

describe.each(RIG_STYLES)('the bones of %s', (style) => {
  const { character, names } = styledRig(style);
  const numbers = Object.fromEntries(
    Object.entries(names).map(([role, name]) => [role, `bone_${character.rig.skeleton.names.indexOf(name)}`]),
  );

  it('are found in a character, with their names or without', async () => {
    expect((await retargeted(character, bare(ACTOR, walk))).map.target).toMatchObject(names);
    expect((await retargeted(renamed(character, numbered), bare(ACTOR, walk))).map.target).toMatchObject(numbers);
  });

  it('are found in a file of motion, and give the walk back', async () => {
    const { clip: own } = await retargeted(character, bare(ACTOR, walk));
    // A control rig's skeleton makes no body without the skin that tells its bones from its handles.
    const skinned = style === 'Rigify' ? { surface: character.mesh, skin: character.rig.skin } : undefined;
    for (const [source, expected] of [
      [character, names],
      [renamed(character, numbered), numbers],
    ] as const) {
      const motion = bare(source, own);
      const { map, clip } = await retargeted(ACTOR, { ...motion, recording: { ...motion.recording, skinned } });
      expect(map.source).toMatchObject(withoutHips(expected));
      expect(limbError([ACTOR, clip], [ACTOR, walk])).toBeLessThan(12);
    }
  });
});

describe('a bone map', () => {
  const { character, names } = styledRig('HumanIK');

  it('overrides one role on each side, and is reported', async () => {
    const map = { source: { head: 'neck' }, target: { leftHand: 'Character1_LeftForeArmRoll' } };
    const result = await retargeted(character, bare(ACTOR, walk), { map });
    expect(result.map.source).toMatchObject({ head: 'neck', leftHand: 'left hand' });
    expect(result.map.target).toMatchObject({ ...names, ...map.target });
  });

  it('gives the same clip when the reported one is saved and read back', async () => {
    const first = await retargeted(character, bare(ACTOR, walk));
    const second = await retargeted(character, bare(ACTOR, walk), { map: parseBoneMap(formatBoneMap(first.map)) });
    expect(second.map).toEqual(first.map);
    expect(limbError([character, second.clip], [character, first.clip])).toBeLessThan(0.1);
  });

  it.each([
    [{ source: { leftPaw: 'neck' } }, /take.bvh: "leftPaw" is not a role/],
    [
      { target: { head: 'Skull' } },
      /the character: it has no bone named "Skull" for head; its bones are Character1_Reference/,
    ],
    [
      { source: { leftLowerArm: 'right forearm' } },
      /leftLowerArm \("right forearm"\) does not hang below leftUpperArm/,
    ],
  ])('is refused with its cause (%#)', (map, cause) =>
    expect(retargeted(character, bare(ACTOR, walk), { map })).rejects.toThrow(cause),
  );

  it.each([
    ['{"hips": "Hips"}', /not as expected/],
    ['{"version": 2, "novelty": 1}', /version 2.*update Rigwright/],
    ['hips=Hips', /not valid JSON/],
  ])('file %s is refused', (text, cause) => expect(() => parseBoneMap(Buffer.from(text))).toThrow(cause));

  it('is asked for where the bones make no body', async () => {
    const chain = { ...ACTOR.rig.skeleton, parents: ACTOR.rig.skeleton.parents.map((_, bone) => bone - 1) };
    const motion = bare({ rig: { ...ACTOR.rig, skeleton: chain } }, walk);
    await expect(retargeted(character, motion)).rejects.toThrow(/do not form a body.*--map/);
    await expect(retargeted(character, motion, { map: { source: { hips: 'pelvis' } } })).rejects.toThrow(
      /must also name head, leftUpperArm/,
    );
  });
});
