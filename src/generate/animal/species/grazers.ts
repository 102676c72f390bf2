// Hoofed animals, and the elephant.
import type { Head } from '../head.js';
import { IVORY } from '../muzzle.js';
import type { Walker } from '../walker.js';

const PINK = 0xeab0a8;

const HORSE_HEAD: Head = {
  skull: [0.88, 0.92, 1],
  cheek: [
    [0.3, -0.4, 0.1],
    [0.5, 0.58, 0.7],
  ],
  muzzle: {
    length: 2.3,
    lips: -0.55,
    root: [0.6, 1.08],
    end: [0.52, 0.72],
    jaw: 0.34,
    squareness: 0.25,
    corner: 1.6,
    smile: 0.1,
  },
  nose: { kind: 'nostrils', size: 0.16, tone: 0x2c2024 },
  eyes: { size: 0.27, from: [0.1, 0.2, 0.2], yaw: 52, iris: 0.92, fierce: 0.08 },
  ears: {
    shape: 'leaf',
    root: [0.42, 0.6, -0.4],
    reach: [0.3, 1.05, -0.25],
    facing: [0.6, 0.2, 1],
    wide: 0.29,
    inner: 'shade',
  },
};

export const horse: Walker = {
  body: 'walker',
  plan: 'quadruped',
  length: 0.74,
  clearance: 0.56,
  girths: [0.26, 0.255, 0.27],
  neck: [0.72, 58, 0.21, 0.135],
  headSize: 0.195,
  nod: 26,
  head: {
    ...HORSE_HEAD,
    blotches: [
      ['shade', [0, -0.4, 2.3], [0.8, 0.8, 0.6]],
      ['second', [0, 0.6, 1.1], [0.18, 0.6, 0.9]],
    ],
  },
  fore: { posture: 'fore', radius: 0.048, top: 0.125, foot: 'hoof', bend: 0.5, sock: ['second', 0.36] },
  hind: { posture: 'hind', radius: 0.05, top: 0.185, foot: 'hoof', bend: 0.75, sock: ['second', 0.36] },
  tail: {
    length: 0.8,
    rises: [15, -50, -78, -65],
    radii: [0.04, 0.05, 0.06, 0.05, 0.015],
    tip: ['dark', 0.1],
    flowing: true,
  },
  trimmings: [{ kind: 'crest', tone: 'dark' }],
};

export const unicorn: Walker = {
  ...horse,
  girths: [0.245, 0.23, 0.25],
  headSize: 0.205,
  head: {
    ...HORSE_HEAD,
    nose: { kind: 'nostrils', size: 0.14, tone: 0xa86a80 },
    eyes: { size: 0.3, from: [0.1, 0.2, 0.2], yaw: 50, iris: 0.9 },
    horns: [
      {
        name: 'horn',
        lines: [
          [
            [0, 0.7, 0.45, 0.22],
            [0, 1.6, 0.72, 0.13],
            [0, 2.5, 1, 0.025],
          ],
        ],
        tone: 0xf5cf62,
        ringed: true,
      },
    ],
    blotches: [[0xf0ccd8, [0, -0.4, 2.3], [0.8, 0.8, 0.6]]],
    ears: HORSE_HEAD.ears && { ...HORSE_HEAD.ears, inner: 0xf0bcd0 },
  },
  fore: { posture: 'fore', radius: 0.046, top: 0.12, foot: 'hoof', bend: 0.5, claws: 0xe0b450 },
  hind: { posture: 'hind', radius: 0.048, top: 0.175, foot: 'hoof', bend: 0.75, claws: 0xe0b450 },
  tail: {
    length: 0.92,
    rises: [35, -30, -75, -45],
    radii: [0.04, 0.06, 0.075, 0.06, 0.015],
    tip: ['second', 0.08],
    flowing: true,
  },
  trimmings: [{ kind: 'crest', tone: 'second', size: 1.25 }],
};

export const zebra: Walker = {
  ...horse,
  clearance: 0.52,
  neck: [0.64, 52, 0.21, 0.145],
  head: { ...HORSE_HEAD, blotches: [['second', [0, -0.4, 2.3], [0.9, 0.9, 0.7]]] },
  fore: { posture: 'fore', radius: 0.048, top: 0.125, foot: 'hoof', bend: 0.5 },
  hind: { posture: 'hind', radius: 0.05, top: 0.185, foot: 'hoof', bend: 0.75 },
  tail: { length: 0.6, rises: [-25, -60, -72, -72], radii: [0.04, 0.026, 0.026, 0.06, 0.012], tip: ['second', 0.58] },
  trimmings: [{ kind: 'bristles', tone: 'second' }],
  pattern: { size: 0.78, reach: 1.35 },
};

export const deer: Walker = {
  ...horse,
  length: 0.64,
  girths: [0.21, 0.2, 0.225],
  neck: [0.6, 62, 0.16, 0.11],
  headSize: 0.19,
  nod: 12,
  head: {
    skull: [0.92, 0.9, 1],
    muzzle: { length: 1.9, lips: -0.5, root: [0.52, 0.75], end: [0.3, 0.38], jaw: 0.24, corner: 1.2, smile: 0.08 },
    nose: { kind: 'button', size: 0.21, tone: 0x2a2226 },
    eyes: { size: 0.29, from: [0.1, 0.14, 0.2], yaw: 42, iris: 0.98, fierce: 0.08 },
    ears: {
      shape: 'leaf',
      root: [0.6, 0.42, -0.3],
      reach: [1.15, 0.62, -0.1],
      facing: [0, 0.1, 1],
      wide: 0.4,
      inner: 'pale',
    },
    horns: [
      {
        name: 'antler',
        isCrown: true,
        tone: 0xd8c29a,
        lines: [
          [
            [0.35, 0.7, -0.1, 0.15],
            [0.75, 1.5, -0.35, 0.125],
            [1.35, 2.2, -0.55, 0.11],
            [1.4, 3.2, -0.3, 0.04],
          ],
          [
            [0.55, 1.15, -0.22, 0.1],
            [0.6, 1.5, 0.3, 0.085],
            [0.62, 1.95, 0.55, 0.035],
          ],
          [
            [0.98, 1.8, -0.45, 0.1],
            [0.75, 2.3, -0.2, 0.085],
            [0.68, 2.8, 0, 0.035],
          ],
          [
            [1.35, 2.2, -0.55, 0.1],
            [1.8, 2.45, -0.75, 0.08],
            [2.05, 2.9, -0.8, 0.035],
          ],
        ],
      },
    ],
    bib: [-0.4, -0.55],
  },
  fore: { posture: 'fore', radius: 0.033, top: 0.1, foot: 'cloven', bend: 0.5, sock: ['shade', 0.4] },
  hind: { posture: 'hind', radius: 0.034, top: 0.15, foot: 'cloven', bend: 0.9, sock: ['shade', 0.4] },
  tail: { length: 0.22, rises: [25, 45], radii: [0.04, 0.06, 0.015], tip: ['under', 0.45] },
  trimmings: [{ kind: 'ruff', tone: 'under', size: 0.6 }],
  saddle: 'shade',
  pattern: { size: 0.8 },
};

export const giraffe: Walker = {
  ...horse,
  length: 0.56,
  tilt: 10,
  clearance: 0.78,
  girths: [0.22, 0.235, 0.255],
  neck: [1.28, 68, 0.175, 0.085],
  headSize: 0.17,
  nod: 12,
  head: {
    ...HORSE_HEAD,
    muzzle: { length: 2.1, lips: -0.55, root: [0.56, 0.9], end: [0.48, 0.56], jaw: 0.3, corner: 1.35, smile: 0.14 },
    eyes: { size: 0.3, from: [0.1, 0.2, 0.2], yaw: 46, iris: 0.92 },
    ears: {
      shape: 'leaf',
      root: [0.6, 0.42, -0.3],
      reach: [1.1, 0.35, -0.1],
      facing: [0, 0.1, 1],
      wide: 0.34,
      inner: 'second',
    },
    horns: [
      {
        name: 'horn',
        lines: [
          [
            [0.3, 0.7, -0.15, 0.17],
            [0.36, 1.15, -0.25, 0.11],
            [0.4, 1.4, -0.32, 0.11],
            [0.42, 1.58, -0.35, 0.2],
          ],
        ],
        tone: 'second',
      },
    ],
    blotches: [['shade', [0, -0.4, 2.1], [0.8, 0.8, 0.6]]],
  },
  fore: { posture: 'fore', radius: 0.04, top: 0.115, foot: 'cloven', bend: 0.3, sock: ['main', 0.45] },
  hind: { posture: 'hind', radius: 0.04, top: 0.145, foot: 'cloven', bend: 0.55, sock: ['main', 0.45] },
  tail: { length: 0.6, rises: [-30, -62, -72, -72], radii: [0.035, 0.022, 0.022, 0.05, 0.012], tip: ['dark', 0.6] },
  trimmings: [{ kind: 'bristles', tone: 'second', size: 0.6 }],
  belly: 0.3,
  pattern: { size: 0.36, tiled: true },
};

export const cow: Walker = {
  body: 'walker',
  plan: 'quadruped',
  length: 0.8,
  clearance: 0.4,
  girths: [0.31, 0.335, 0.32],
  neck: [0.56, 30, 0.25, 0.18],
  headSize: 0.24,
  nod: 14,
  head: {
    skull: [0.95, 0.92, 0.95],
    muzzle: {
      length: 1.7,
      lips: -0.62,
      root: [0.66, 0.9],
      end: [0.68, 0.7],
      jaw: 0.3,
      squareness: 0.35,
      corner: 1.05,
      smile: 0.12,
    },
    nose: { kind: 'nostrils', size: 0.17, tone: 0x7a4444 },
    eyes: { size: 0.23, from: [0.14, 0.3, 0.2], yaw: 35, iris: 0.88, open: 1.05 },
    ears: {
      shape: 'leaf',
      root: [0.72, 0.32, -0.2],
      reach: [1, -0.05, 0],
      facing: [0, 0, 1],
      wide: 0.33,
      inner: PINK,
      tip: ['second', 0.15],
    },
    horns: [
      {
        name: 'horn',
        lines: [
          [
            [0.5, 0.62, -0.1, 0.18],
            [0.95, 0.85, -0.05, 0.14],
            [1.08, 1.35, 0.1, 0.03],
          ],
        ],
        tone: 0xe8d8b0,
      },
    ],

    blotches: [[PINK, [0, -0.5, 1.7], [1.1, 0.9, 0.62]]],
  },
  fore: { posture: 'fore', radius: 0.06, top: 0.135, foot: 'cloven', bend: 0.4 },
  hind: { posture: 'hind', radius: 0.06, top: 0.19, foot: 'cloven', bend: 0.7 },
  tail: { length: 0.65, rises: [-15, -62, -78, -75], radii: [0.04, 0.026, 0.024, 0.058, 0.012], tip: ['second', 0.62] },
  belly: 0.35,
};

export const pig: Walker = {
  body: 'walker',
  plan: 'quadruped',
  length: 0.6,
  clearance: 0.24,
  girths: [0.33, 0.355, 0.32],
  neck: [0.4, 18, 0.28, 0.24],
  headSize: 0.29,
  head: {
    cheek: [
      [0.42, -0.32, 0.1],
      [0.55, 0.52, 0.6],
    ],
    muzzle: { length: 1.32, lips: -0.46, root: [0.48, 0.56], end: [0.36, 0.5], jaw: 0.24, corner: 0.75, smile: 0.16 },
    nose: { kind: 'disc', size: 0.37, tone: 0xe4848a },
    eyes: { size: 0.18, from: [0.16, 0.25, 0.2], yaw: 27, iris: 0.92, open: 1.08, brow: 'shade' },
    ears: {
      shape: 'pointed',
      root: [0.52, 0.55, -0.05],
      reach: [0.62, 0.72, 0.35],
      facing: [0.3, -0.3, 1],
      wide: 0.38,
      inner: 'shade',
    },
  },
  fore: { posture: 'fore', radius: 0.06, top: 0.14, foot: 'cloven', bend: 0.5, claws: 0x7a5450 },
  hind: { posture: 'hind', radius: 0.06, top: 0.2, foot: 'cloven', bend: 0.8, claws: 0x7a5450 },
  tail: {
    length: 0.4,
    rises: [10, 20, 90, 170, 250, 330, 380],
    radii: [0.032, 0.027, 0.024, 0.022, 0.02, 0.02, 0.018, 0.014],
  },
};

export const sheep: Walker = {
  body: 'walker',
  plan: 'quadruped',
  length: 0.56,
  clearance: 0.4,
  girths: [0.26, 0.27, 0.26],
  neck: [0.52, 42, 0.19, 0.14],
  headSize: 0.215,
  nod: 12,
  head: {
    skull: [0.9, 0.92, 0.98],
    muzzle: {
      length: 1.55,
      lips: -0.52,
      root: [0.56, 0.75],
      end: [0.4, 0.45],
      jaw: 0.28,
      corner: 1,
      smile: 0.12,
      cleft: 0.06,
    },
    nose: { kind: 'button', size: 0.15, tone: 0x2a2226 },
    eyes: { size: 0.25, from: [0.12, 0.16, 0.2], yaw: 35, open: 1.02 },
    ears: {
      shape: 'leaf',
      root: [0.7, 0.3, -0.1],
      reach: [1.05, -0.25, 0.1],
      facing: [0, 0, 1],
      wide: 0.3,
      inner: PINK,
      tip: ['second', 0],
    },
  },
  fore: { posture: 'fore', radius: 0.042, top: 0.1, foot: 'cloven', bend: 0.4, sock: ['second', 1.2], claws: 0x262024 },
  hind: {
    posture: 'hind',
    radius: 0.042,
    top: 0.13,
    foot: 'cloven',
    bend: 0.6,
    sock: ['second', 1.2],
    claws: 0x262024,
  },
  tail: { length: 0.28, rises: [5, -30], radii: [0.06, 0.07, 0.07] },
  trimmings: [{ kind: 'wool', tone: 'main' }],
  hood: 'second',
};

export const elephant: Walker = {
  body: 'walker',
  plan: 'quadruped',
  length: 0.7,
  clearance: 0.44,
  girths: [0.39, 0.42, 0.4],
  neck: [0.56, 26, 0.32, 0.26],
  headSize: 0.33,
  head: {
    skull: [0.92, 1, 0.95],
    muzzle: { length: 1, lips: -0.66, root: [0.5, 0.6], end: [0.4, 0.5], jaw: 0.26, corner: 0.5, smile: 0.14 },
    nose: { kind: 'trunk', size: 0.33, tone: 'main' },
    eyes: { size: 0.18, from: [0.14, 0.16, 0.2], yaw: 36, iris: 0.88, open: 1.05, brow: 'shade' },
    ears: {
      shape: 'round',
      root: [0.6, 0.1, -0.1],
      reach: [1.5, -0.05, -0.55],
      facing: [0.4, 0, 1],
      wide: 0.9,
      inner: 'second',
    },
    horns: [
      {
        name: 'tusk',
        lines: [
          [
            [0.42, -0.5, 0.62, 0.14],
            [0.6, -0.95, 1.05, 0.115],
            [0.66, -0.92, 1.7, 0.03],
          ],
        ],
        tone: IVORY,
      },
    ],
  },
  fore: { posture: 'fore', radius: 0.12, top: 0.19, foot: 'stump', bend: 0.2 },
  hind: { posture: 'hind', radius: 0.12, top: 0.23, foot: 'stump', bend: 0.25 },
  tail: { length: 0.58, rises: [-30, -65, -78, -75], radii: [0.045, 0.028, 0.024, 0.045, 0.012], tip: ['dark', 0.68] },
};
