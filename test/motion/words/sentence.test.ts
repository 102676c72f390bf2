import { describe, expect, it } from 'vitest';
import { BEATS_VERSION, readMove } from '../../../src/motion/words/beats.js';
import { readSentence } from '../../../src/motion/words/sentence/read.js';
import { waysToSay } from '../../../src/motion/words/sentence/terms.js';
import { bestOf, deliveriesOf } from '../../../src/motion/words/takes.js';
import { ENTRIES } from '../../../src/motion/words/vocabulary/index.js';
import { readOf, requestsIn, stepsFor } from '../../../src/pipeline/move-script.js';

const stepsOf = async (words) => stepsFor(words, requestsIn(words, {}), undefined, {});

/** Steps are parted by ">", and moves that are made at once by "+". */
async function reading(words) {
  const brief = (part) => {
    const { name, side, direction, count, seconds, metres, speed, amount } = readOf(part);
    const facts = [
      side !== 'right' && side,
      direction,
      count && `x${count}`,
      seconds && `${seconds}s`,
      metres && `${metres}m`,
    ];
    const manner = [speed && (speed > 1 ? 'fast' : 'slow'), amount && (amount > 1 ? 'big' : 'small')];
    return [name, ...facts, ...manner, ...part.unused.map((each) => `?${each}`)].filter(Boolean).join(' ');
  };
  return (await stepsOf(words)).map((step) => step.map(brief).join(' + ')).join(' > ');
}

describe('the vocabulary', () => {
  it('has at least 40 moves of its own, all different, and each is valid beats', () => {
    const own = ENTRIES.filter((entry) => 'move' in entry);
    expect(new Set(own.map(({ move }) => JSON.stringify(move))).size).toBeGreaterThanOrEqual(40);
    for (const { move, left, ways = {} } of own)
      for (const each of [move, left ?? move, ...Object.values(ways)])
        expect(readMove({ version: BEATS_VERSION, ...each })).toEqual(each);
  });

  it('reads every way to say a move as that move, with no word left over', () => {
    for (const entry of ENTRIES)
      for (const words of waysToSay(entry))
        expect([words, ...readSentence(words).map(({ known }) => [known?.name, known?.unused])]).toEqual([
          words,
          [entry.name, []],
        ]);
  });
});

it('says which field of some beats is wrong', () => {
  const beats = [{ seconds: 1, leftHand: { at: 'nose' } }];
  expect(() => readMove({ version: BEATS_VERSION, beats })).toThrow(
    /beats\[0\]\.leftHand .* at is "nose"; choose from shoulder/,
  );
});

describe('a sentence', () => {
  it.each([
    ['bow deeply, then wave with the left hand', 'bow big > wave left'],
    ['boxing guard and two jabs', 'boxing guard > jab left x2'],
    ['An object marches in place.', 'march'],
    ['He knelt, prayed, and stood up', 'kneel > pray > stand'],
    ['wave while walking', 'walk + wave'],
    ['while walking, wave', 'walk + wave'],
    ['run with hands up', 'run + hands up'],
    ['kneel and pray', 'kneel + pray'],
    ['nod and wave', 'nod + wave'],
    ['bow and wave', 'bow > wave'],
    ['walk and stop', 'walk > stand'],
    ['clap and jump at the same time', 'jump + clap'],
    ['salute while waving', 'salute + wave left'],
    ['wave after bowing', 'bow > wave'],
    ['after bowing, wave', 'bow > wave'],
    ['before you bow wave twice', 'wave x2 > bow'],
    ['bow before waving', 'bow > wave'],
    ['bow after waving after nodding', 'nod > wave > bow'],
    ['hold a salute for 3 seconds', 'salute 3s'],
    ['bow, and hold for two and a half seconds', 'bow 2.5s'],
    ['wave for half a second', 'wave 0.5s'],
    ['clap very slowly x3', 'clap x3 slow'],
    ['do twenty-five squats', 'squat x25'],
    ['throw two quick jabs and a right hook', 'jab left x2 fast > hook'],
    ['raise your left hand', 'raise hand left'],
    ['wave both hands', 'wave both'],
    ['wave with one hand', 'wave'],
    ['wave with the left hand, then the other', 'wave left > wave'],
    ['nod slightly, then again', 'nod small > nod'],
    ['look left, then up', 'look left > look up'],
    ['walk three steps backwards', 'walk_back x3'],
    ['walk 2.5 m', 'walk 2.5m'],
    ['step to the left', 'strafe_left x1'],
    ['turn 270 degrees right', 'turn_right x3'],
    ['turn 360', 'turn_180 x2'],
    ['shake your head no', 'shake head'],
    ['the old soldier salutes', 'salute ?old soldier'],
    ['pick up a box', 'pick up ?box'],
    ['jump forward', 'jump ?forward'],
    ['clap with the left hand', 'clap ?left'],
    ['\uFEFF“BOW”\u00A0— then  ｗａｖｅ…\r\n', 'bow > wave'],
  ])('"%s" is read as: %s', async (words, read) => {
    expect(await reading(words)).toBe(read);
  });

  it.each([
    ['', /empty/],
    ["don't bow", /"don't" says what not to do/],
    ['wave without smiling', /"without" says what not to do/],
    ['stop waving', /"stop" says what not to do/],
    ['slaute', /"slaute" is not understood\. The nearest moves are salute,/],
    ['bow, then do a backflip', /"do a backflip" is not understood/],
    ['do ten push-ups', /push cannot go up/],
    ['cross your legs', /not done with that part of the body/],
    ['twice', /not understood/],
    ['bow while walking', /"bow" and "walking" both need the legs/],
    ['clap while saluting', /both need the same hand/],
    ['wave 0 times', /a whole number from 1 to 100/],
    ['wave for -2 seconds', /cannot last -2 s/],
    ['walk three steps for 9 seconds', /only one of a count, a time and a distance/],
    ['turn 45 degrees', /steps of 90 degrees/],
  ])('"%s" is refused', async (words, message) => {
    await expect(stepsOf(words)).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
  });
});

describe('a library', () => {
  const names = [
    'cmu-02-05-punch',
    'Jump_Start',
    'Walk_Formal_Loop',
    'Walk_Loop',
    'Sword_Attack',
    'SwordAttackHeavy',
    'Sit And Wave',
  ];
  const found = (words) =>
    readSentence(
      words,
      names.map((name) => ({ name })),
    ).map(({ found }) => found?.item.name);

  it.each([
    ['punch', ['cmu-02-05-punch']],
    ['cmu-02-05-punch', ['cmu-02-05-punch']],
    ['walking', ['Walk_Loop']],
    ['formal walk', ['Walk_Formal_Loop']],
    ['bow, then two sword attacks', [undefined, 'Sword_Attack']],
    ['heavy sword attack', ['SwordAttackHeavy']],
    ['sit and wave', ['Sit And Wave']],
    ['jump', [undefined]],
    ['punch with the left hand', [undefined]],
    ['walk three steps', [undefined]],
  ])('answers "%s" with %j', (words, items) => {
    expect(found(words)).toEqual(items);
  });

  it('is among the nearest moves', () => {
    expect(
      readSentence(
        'swrod atack',
        names.map((name) => ({ name })),
      )[0].problem,
    ).toMatch(/nearest moves are Sword_Attack/);
  });
});

describe('takes', () => {
  it('start with what was asked, and differ by seed', () => {
    expect(deliveriesOf(3, 0)[0]).toEqual({ size: 1, speed: 1 });
    expect(deliveriesOf(3, 7)).toEqual(deliveriesOf(3, 7));
    expect(deliveriesOf(3, 7)).not.toEqual(deliveriesOf(3, 8));
  });

  it('are ranked by their faults, then by their worst reading, and then by their order', () => {
    const take = (faults, share) => ({
      faults: Array(faults).fill('fault'),
      worst: { check: 'slide', value: 0.01, share },
    });
    expect(bestOf([take(2, 1.1), take(1, 3), take(2, 1.2)])).toMatchObject({
      best: 1,
      reason: expect.stringMatching(/more faults/),
    });
    expect(bestOf([take(0, 0.9), take(0, 0.8), take(0, 0.5)]).best).toBe(2);
    expect(bestOf([take(0, 0.5), take(0, 0.495)]).best).toBe(0);
  });
});

it.each([
  ['walk 10 feet', 'walk 3.048m'],
  ['walk 150 cm', 'walk 1.5m'],
  ['salute for 500 ms', 'salute 0.5s'],
])('reads the unit in "%s"', async (words, read) => {
  expect(await reading(words)).toBe(read);
});
