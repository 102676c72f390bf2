// Rodents, hoppers and bugs.
import type { Bug } from '../bug.js';
import { IVORY } from '../muzzle.js';
import type { Walker } from '../walker.js';

const PINK = 0xe9a8a4;

export const rat: Walker = {
  body: 'walker',
  plan: 'quadruped',
  length: 0.55,
  clearance: 0.2,
  girths: [0.28, 0.27, 0.21],
  neck: [0.36, 28, 0.18, 0.16],
  headSize: 0.235,
  head: {
    skull: [0.92, 0.85, 1],
    muzzle: { length: 1.7, lips: -0.42, root: [0.56, 0.68], end: [0.2, 0.26], jaw: 0.2, corner: 0.95, smile: 0.1 },
    nose: { kind: 'button', size: 0.15, tone: 0xe08a8a },
    eyes: { size: 0.24, from: [0.1, 0.18, 0.2], yaw: 34, iris: 1, open: 1.05 },
    ears: { shape: 'round', root: [0.5, 0.5, -0.2], reach: [0.75, 1, -0.1], wide: 0.58, inner: PINK },
    whiskers: true,
    incisors: true,
    bib: [-0.36, -0.4],
  },
  fore: { posture: 'fore', radius: 0.036, top: 0.085, foot: 'claw', sock: [PINK, 0.45] },
  hind: { posture: 'hind', radius: 0.04, top: 0.17, foot: 'claw', sock: [PINK, 0.45], stance: 0.75 },
  tail: {
    length: 1.1,
    rises: [-25, -20, 5, 30, 45],
    radii: [0.055, 0.04, 0.033, 0.027, 0.021, 0.013],
    tip: [PINK, 0.1],
  },
};

export const rabbit: Walker = {
  body: 'walker',
  plan: 'hopper',
  length: 0.4,
  tilt: 24,
  clearance: 0.08,
  girths: [0.27, 0.24, 0.19],
  neck: [0.36, 58, 0.17, 0.14],
  headSize: 0.245,
  head: {
    skull: [0.92, 0.9, 0.98],
    cheek: [
      [0.4, -0.35, 0.2],
      [0.55, 0.45, 0.55],
    ],
    muzzle: {
      length: 1.2,
      lips: -0.46,
      root: [0.44, 0.5],
      end: [0.34, 0.34],
      jaw: 0.2,
      corner: 0.85,
      smile: 0.08,
      cleft: 0.06,
    },
    nose: { kind: 'button', size: 0.12, tone: 0xe08a8a },
    eyes: { size: 0.26, from: [0.12, 0.14, 0.2], yaw: 33, iris: 0.95, open: 1.1 },
    ears: {
      shape: 'leaf',
      root: [0.35, 0.6, -0.2],
      reach: [0.45, 2.15, -0.35],
      facing: [0.55, 0, 1],
      wide: 0.38,
      inner: PINK,
    },
    whiskers: true,
    incisors: true,
    bib: [-0.16, -0.42],
  },
  fore: { posture: 'fore', radius: 0.045, top: 0.085, foot: 'paw', sock: ['under', 0.35] },
  hind: { posture: 'folded', radius: 0.058, top: 0.2, foot: 'paw', stance: 1, sock: ['under', 0.4] },
  tail: { length: 0.12, rises: [-15, 0], radii: [0.06, 0.1, 0.11], tip: ['under', 0.25] },
  trimmings: [{ kind: 'ruff', tone: 'under', size: 0.7 }],
};

export const frog: Walker = {
  body: 'walker',
  plan: 'hopper',
  length: 0.42,
  tilt: 24,
  clearance: 0.1,
  girths: [0.22, 0.26, 0.25],
  breadth: 1.12,
  neck: [0.24, 32, 0.22, 0.2],
  headSize: 0.27,
  nod: 0,
  head: {
    skull: [1.12, 0.66, 0.98],
    muzzle: {
      length: 1.25,
      lips: -0.16,
      root: [0.98, 0.5],
      end: [0.62, 0.32],
      jaw: 0.36,
      corner: 0.2,
      smile: 0.16,
      gape: 0.03,
    },
    nose: { kind: 'nostrils', size: 0.06, tone: 'dark' },
    eyes: { size: 0.33, from: [0.56, 0.62, 0.25], yaw: 26, iris: 0.9, pupil: 'bar', mound: 1.32 },
    bib: [-0.2, -0.15],
  },
  fore: { posture: 'fore', radius: 0.04, top: 0.075, foot: 'splayed', stance: 1, bend: 1.5 },
  hind: { posture: 'folded', radius: 0.05, top: 0.14, foot: 'splayed', stance: 1.9 },
  belly: 0.85,
  saddle: 'shade',
};

export const spider: Bug = {
  body: 'bug',
  plan: 'arthropod',
  pairs: 4,
  reach: 0.8,
  knee: 0.27,
  radius: 0.042,
  legTone: 'main',
  thorax: [0.21, 0.16, 0.3],
  abdomen: [
    [0, 0.17, -0.62],
    [0.34, 0.32, 0.42],
  ],
  headSize: 0.21,
  head: {
    skull: [1.05, 0.88, 0.9],
    eyes: { size: 0.33, from: [0.16, 0.05, 0], yaw: 17, iris: 0.92, fierce: 0.2 },
    moreEyes: [
      { size: 0.15, from: [0.1, 0.3, 0], yaw: 62, iris: 1.2 },
      { size: 0.12, from: [0.12, 0.58, 0], yaw: 20, iris: 1.2 },
    ],
    horns: [
      {
        name: 'fang',
        lines: [
          [
            [0.28, -0.45, 0.6, 0.2],
            [0.32, -0.7, 0.92, 0.15],
            [0.16, -1.1, 0.95, 0.03],
          ],
        ],
        tone: IVORY,
      },
    ],
  },
};

export const beetle: Bug = {
  body: 'bug',
  plan: 'arthropod',
  pairs: 3,
  reach: 0.6,
  knee: 0.02,
  radius: 0.036,
  legTone: 'second',
  thorax: [0.25, 0.2, 0.3],
  abdomen: [
    [0, 0.12, -0.42],
    [0.36, 0.29, 0.48],
  ],
  cased: true,
  headSize: 0.2,
  head: {
    skull: [1.05, 0.88, 0.9],
    muzzle: { length: 0.98, lips: -0.42, root: [0.5, 0.3], end: [0.4, 0.25], jaw: 0.2, corner: 0.6 },
    eyes: { size: 0.32, from: [0.16, 0.08, 0], yaw: 30, iris: 0.85 },
    horns: [
      {
        name: 'horn',
        tone: 'second',
        lines: [
          [
            [0, 0.5, 0.4, 0.3],
            [0, 1.1, 1, 0.2],
            [0, 1.9, 1.05, 0.14],
          ],
          [
            [0, 1.85, 1.05, 0.14],
            [0.35, 2.3, 0.85, 0.04],
          ],
          [
            [0, 1.85, 1.05, 0.14],
            [-0.35, 2.3, 0.85, 0.04],
          ],
        ],
      },
    ],
  },
};
