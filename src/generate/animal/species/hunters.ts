// Dogs, cats and bears.
import type { Head } from '../head.js';
import type { Walker } from '../walker.js';

const BLACK_NOSE = 0x2a2226;

const FOX_HEAD: Head = {
  skull: [1, 0.82, 0.92],
  cheek: [
    [0.5, -0.3, 0.05],
    [0.55, 0.42, 0.6],
  ],
  muzzle: {
    length: 1.66,
    lips: -0.47,
    root: [0.46, 0.56],
    end: [0.22, 0.29],
    jaw: 0.23,
    corner: 0.82,
    smile: 0.13,
    gape: 0.03,
    cleft: 0.04,
  },
  nose: { kind: 'button', size: 0.16, tone: BLACK_NOSE },
  eyes: { size: 0.275, from: [0.15, 0.09, 0.2], yaw: 27, open: 0.92, fierce: 0.36, brow: 'hair' },
  ears: {
    shape: 'pointed',
    root: [0.48, 0.36, -0.1],
    reach: [0.56, 1.4, -0.05],
    facing: [0.65, 0, 1],
    wide: 0.52,
    tufted: true,
    inner: 'pale',
    tip: ['dark', 0.58],
  },
  tufts: [
    [[0.65, -0.15, 0], [1.5, -0.2, -0.48], 0.3],
    [[0.6, -0.38, 0], [1.32, -0.66, -0.42], 0.27],
  ],
  bib: [-0.33, -0.06, -0.15],
};

export const fox: Walker = {
  body: 'walker',
  plan: 'quadruped',
  length: 0.58,
  clearance: 0.42,
  girths: [0.18, 0.165, 0.215],
  neck: [0.42, 52, 0.18, 0.145],
  headSize: 0.245,
  head: FOX_HEAD,
  fore: { posture: 'fore', radius: 0.042, top: 0.1, foot: 'paw', sock: ['dark', 0.68] },
  hind: { posture: 'hind', radius: 0.042, top: 0.135, foot: 'paw', sock: ['dark', 0.6] },
  tail: {
    length: 0.98,
    rises: [0, 14, 36, 62],
    radii: [0.06, 0.135, 0.18, 0.135, 0.015],
    tip: ['under', 0.55],
    shaggy: true,
  },
  trimmings: [{ kind: 'ruff', tone: 'under' }],
  saddle: 'shade',
};

export const wolf: Walker = {
  ...fox,
  length: 0.72,
  clearance: 0.5,
  girths: [0.2, 0.195, 0.265],
  neck: [0.46, 42, 0.23, 0.18],
  head: {
    ...FOX_HEAD,
    muzzle: {
      length: 1.9,
      lips: -0.42,
      root: [0.5, 0.56],
      end: [0.3, 0.36],
      jaw: 0.26,
      squareness: 0.3,
      corner: 0.75,
      smile: 0.06,
      gape: 0.1,
      teeth: [1, 0.17],
    },
    nose: { kind: 'button', size: 0.21, tone: BLACK_NOSE },
    eyes: { size: 0.23, from: [0.14, 0.2, 0.2], yaw: 27, fierce: 0.62, ridge: 0.4, brow: 'pale' },
    ears: {
      shape: 'pointed',
      root: [0.5, 0.5, -0.15],
      reach: [0.3, 1.05, -0.05],
      facing: [0.65, 0, 1],
      wide: 0.44,
      tufted: true,
      inner: 'pale',
      tip: ['shade', 0.5],
    },
  },
  fore: { posture: 'fore', radius: 0.058, top: 0.125, foot: 'paw', sock: ['under', 0.5] },
  hind: { posture: 'hind', radius: 0.056, top: 0.15, foot: 'paw', sock: ['under', 0.45] },
  tail: {
    length: 0.75,
    rises: [-25, -42, -30, -5],
    radii: [0.06, 0.1, 0.125, 0.095, 0.015],
    tip: ['dark', 0.72],
    shaggy: true,
  },
  trimmings: [{ kind: 'ruff', tone: 'under', size: 1.2 }],
  saddle: 'shade',
};

export const dog: Walker = {
  ...fox,
  clearance: 0.38,
  girths: [0.195, 0.195, 0.235],
  neck: [0.44, 56, 0.18, 0.15],
  headSize: 0.255,
  head: {
    skull: [0.95, 0.92, 0.95],
    muzzle: {
      length: 1.62,
      lips: -0.5,
      root: [0.52, 0.55],
      end: [0.42, 0.48],
      jaw: 0.25,
      squareness: 0.3,
      corner: 0.72,
      smile: 0.16,
      gape: 0.16,
      cleft: 0.06,
    },
    nose: { kind: 'button', size: 0.24, tone: BLACK_NOSE },
    eyes: { size: 0.23, from: [0.12, 0.2, 0.2], yaw: 26, open: 1.05, iris: 0.9, brow: 'shade' },
    ears: {
      shape: 'leaf',
      root: [0.62, 0.7, -0.05],
      reach: [0.72, -1.3, 0.1],
      facing: [1, 0.4, 0.3],
      wide: 0.42,
      tip: ['shade', 0.05],
    },
    bib: [-0.2, -0.5],
    blotches: [
      ['under', [0, -0.2, 1.3], [0.5, 0.42, 0.7]],
      ['under', [0, 0.3, 0.9], [0.13, 0.62, 0.6]],
    ],
  },
  fore: { posture: 'fore', radius: 0.058, top: 0.11, foot: 'paw', sock: ['under', 0.55] },
  hind: { posture: 'hind', radius: 0.056, top: 0.14, foot: 'paw', sock: ['under', 0.4] },
  tail: { length: 0.5, rises: [22, 50, 78], radii: [0.055, 0.052, 0.045, 0.018], tip: ['under', 0.68] },
  trimmings: [],
  saddle: 'shade',
};

const CAT_HEAD: Head = {
  skull: [1.04, 0.86, 0.9],
  cheek: [
    [0.45, -0.28, 0.1],
    [0.58, 0.46, 0.6],
  ],
  muzzle: {
    length: 1.1,
    lips: -0.44,
    root: [0.4, 0.36],
    end: [0.33, 0.3],
    jaw: 0.2,
    corner: 0.8,
    smile: 0.07,
    cleft: 0.07,
  },
  nose: { kind: 'button', size: 0.11, tone: 0xe08a8a },
  eyes: { size: 0.28, from: [0.18, 0.08, 0.1], yaw: 22, fierce: 0.15, iris: 0.95 },
  ears: {
    shape: 'pointed',
    root: [0.52, 0.45, -0.05],
    reach: [0.42, 1, 0.05],
    facing: [0.55, 0, 1],
    wide: 0.45,
    inner: 0xf0b8b0,
  },
  tufts: [
    [[0.7, -0.2, 0], [1.35, -0.25, -0.1], 0.24],
    [[0.65, -0.4, 0], [1.18, -0.56, -0.08], 0.2],
  ],
  whiskers: true,
  bib: [-0.16, -0.42],
};

export const cat: Walker = {
  ...fox,
  length: 0.58,
  clearance: 0.36,
  girths: [0.19, 0.185, 0.195],
  neck: [0.37, 50, 0.16, 0.135],
  headSize: 0.255,
  head: CAT_HEAD,
  fore: { posture: 'fore', radius: 0.05, top: 0.1, foot: 'paw', sock: ['under', 0.36] },
  hind: { posture: 'hind', radius: 0.05, top: 0.135, foot: 'paw', sock: ['under', 0.36] },
  tail: {
    length: 0.85,
    rises: [10, 45, 78, 70, 25],
    radii: [0.048, 0.046, 0.048, 0.05, 0.052, 0.04],
    tip: ['under', 0.84],
  },
  trimmings: [{ kind: 'ruff', tone: 'under', size: 0.7 }],
};

const BIG_CAT_HEAD: Head = {
  skull: [1, 0.9, 0.95],
  cheek: [
    [0.45, -0.3, 0.05],
    [0.55, 0.5, 0.6],
  ],
  muzzle: {
    length: 1.42,
    lips: -0.52,
    root: [0.52, 0.66],
    end: [0.46, 0.5],
    jaw: 0.32,
    squareness: 0.25,
    corner: 0.75,
    smile: 0.08,
    gape: 0.02,
    cleft: 0.08,
    teeth: [1, 0.13],
  },
  nose: { kind: 'button', size: 0.23, tone: 0x6a3a38 },
  eyes: { size: 0.21, from: [0.16, 0.24, 0.2], yaw: 25, fierce: 0.45, iris: 0.85, ridge: 0.4 },
  ears: {
    shape: 'round',
    root: [0.6, 0.52, -0.08],
    reach: [0.4, 0.62, 0],
    wide: 0.32,
    inner: 'pale',
    tip: ['shade', 0.6],
  },
  whiskers: true,
  bib: [-0.2, -0.45],
};

export const leopard: Walker = {
  body: 'walker',
  plan: 'quadruped',
  length: 0.82,
  clearance: 0.44,
  girths: [0.205, 0.195, 0.24],
  neck: [0.44, 36, 0.19, 0.16],
  headSize: 0.235,
  head: BIG_CAT_HEAD,
  fore: { posture: 'fore', radius: 0.064, top: 0.125, foot: 'paw' },
  hind: { posture: 'hind', radius: 0.06, top: 0.155, foot: 'paw' },
  tail: {
    length: 1,
    rises: [-35, -45, -10, 35, 70],
    radii: [0.052, 0.046, 0.045, 0.045, 0.046, 0.04],
    tip: ['second', 0.9],
  },
  pattern: { size: 0.8 },
};

export const tiger: Walker = {
  ...leopard,
  length: 0.86,
  clearance: 0.4,
  girths: [0.235, 0.24, 0.28],
  neck: [0.47, 34, 0.23, 0.19],
  headSize: 0.265,
  head: {
    ...BIG_CAT_HEAD,
    nose: { kind: 'button', size: 0.21, tone: 0xc8706c },
    tufts: [
      [[0.7, -0.15, -0.05], [1.3, -0.35, -0.15], 0.3],
      [[0.6, -0.45, -0.05], [1.1, -0.85, -0.1], 0.28],
    ],
    bib: [-0.2, -0.2],
    blotches: [['under', [0.42, 0.42, 0.8], [0.24, 0.17, 0.4]]],
  },
  fore: { posture: 'fore', radius: 0.08, top: 0.15, foot: 'paw', sock: ['under', 0.25] },
  hind: { posture: 'hind', radius: 0.074, top: 0.18, foot: 'paw', sock: ['under', 0.25] },
  pattern: {},
};

export const lion: Walker = {
  ...tiger,
  girths: [0.22, 0.215, 0.29],
  neck: [0.52, 44, 0.24, 0.19],
  head: {
    ...BIG_CAT_HEAD,
    ears: { shape: 'round', root: [0.56, 0.52, 0.3], reach: [0.42, 0.62, 0.22], wide: 0.3, inner: 'shade' },
  },
  tail: {
    length: 0.95,
    rises: [-35, -48, -20, 25, 50, 60],
    radii: [0.045, 0.034, 0.03, 0.028, 0.03, 0.075, 0.012],
    tip: ['hair', 0.7],
  },
  trimmings: [{ kind: 'mane', tone: 'hair' }],
};

const BEAR_HEAD: Head = {
  skull: [1.02, 0.92, 0.95],
  cheek: [
    [0.42, -0.32, 0],
    [0.62, 0.55, 0.65],
  ],
  muzzle: {
    length: 1.52,
    lips: -0.48,
    root: [0.5, 0.56],
    end: [0.37, 0.42],
    jaw: 0.27,
    squareness: 0.2,
    corner: 0.85,
    smile: 0.1,
    gape: 0.03,
    cleft: 0.06,
  },
  nose: { kind: 'button', size: 0.23, tone: BLACK_NOSE },
  eyes: { size: 0.175, from: [0.14, 0.2, 0.2], yaw: 24, iris: 0.95, open: 1.05, brow: 'dark' },
  ears: { shape: 'round', root: [0.6, 0.55, -0.1], reach: [0.42, 0.6, 0], wide: 0.33, inner: 'second' },
  blotches: [['under', [0, -0.35, 1.3], [0.62, 0.5, 0.58]]],
};

export const bear: Walker = {
  body: 'walker',
  plan: 'quadruped',
  length: 0.72,
  clearance: 0.32,
  girths: [0.34, 0.36, 0.36],
  neck: [0.52, 22, 0.29, 0.22],
  headSize: 0.28,
  head: BEAR_HEAD,
  fore: { posture: 'fore', radius: 0.1, top: 0.19, foot: 'paw', claws: 0xe6dcc4, bend: 0.5, sock: ['shade', 0.6] },
  hind: { posture: 'hind', radius: 0.1, top: 0.23, foot: 'paw', claws: 0xe6dcc4, bend: 0.5, sock: ['shade', 0.6] },
  tail: { length: 0.17, rises: [5, -20], radii: [0.07, 0.08, 0.05] },
  belly: 0.45,
};

export const panda: Walker = {
  ...bear,
  length: 0.66,
  headSize: 0.31,
  neck: [0.52, 28, 0.28, 0.22],
  head: {
    ...BEAR_HEAD,
    muzzle: {
      length: 1.3,
      lips: -0.5,
      root: [0.5, 0.5],
      end: [0.38, 0.38],
      jaw: 0.25,
      corner: 0.85,
      smile: 0.1,
      cleft: 0.05,
    },
    eyes: { size: 0.17, from: [0.17, 0.12, 0.2], yaw: 24, open: 1.05, patch: 'second' },
    ears: {
      shape: 'round',
      root: [0.6, 0.55, -0.1],
      reach: [0.45, 0.62, 0],
      wide: 0.35,
      inner: 'second',
      tip: ['second', 0.3],
    },
    blotches: [],
  },
  fore: { posture: 'fore', radius: 0.1, top: 0.19, foot: 'paw', bend: 0.5, sock: ['second', 2] },
  hind: { posture: 'hind', radius: 0.1, top: 0.23, foot: 'paw', bend: 0.5, sock: ['second', 1.6] },
  yoke: 'second',
};
