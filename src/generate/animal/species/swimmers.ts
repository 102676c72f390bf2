// Fish and whales.
import type { Swimmer } from '../swimmer.js';

export const fish: Swimmer = {
  body: 'swimmer',
  plan: 'fish',
  length: 1.05,
  girths: [0.09, 0.22, 0.42, 0.46, 0.38],
  breadth: 0.62,
  headSize: 0.42,
  head: {
    skull: [0.62, 0.95, 1.05],
    muzzle: {
      length: 1.22,
      lips: -0.2,
      root: [0.4, 0.4],
      end: [0.24, 0.2],
      jaw: 0.24,
      corner: 0.88,
      smile: 0.07,
      gape: 0.2,
    },
    eyes: { size: 0.26, from: [0, 0.2, 0.28], yaw: 58, open: 1.02, iris: 0.8 },
  },
  fins: [
    { at: 0.04, reach: [0, 0.36, -0.66], chord: 0.24 },
    { at: 0.04, reach: [0, -0.36, -0.66], chord: 0.24 },
    { at: 0.8, reach: [0, 0.68, -0.5], chord: 0.3 },
    { at: 0.42, reach: [0, -0.5, -0.3], chord: 0.14 },
    { at: 0.92, reach: [0.62, -0.32, -0.3], chord: 0.15 },
  ],
  rays: 'second',
  gills: 1,
  waterline: -0.45,
};

export const shark: Swimmer = {
  body: 'swimmer',
  plan: 'fish',
  length: 1.65,
  girths: [0.06, 0.15, 0.29, 0.36, 0.32],
  breadth: 0.9,
  headSize: 0.33,
  head: {
    skull: [0.9, 0.98, 1.1],
    muzzle: {
      length: 1.95,
      lips: -0.3,
      root: [0.8, 1.02],
      end: [0.26, 0.42],
      jaw: 0.4,
      corner: 0.4,
      smile: 0.14,
      gape: 0.22,
      teeth: [6, 0.19],
    },
    eyes: { size: 0.21, from: [0, 0.28, 0.42], yaw: 58, fierce: 0.6, ridge: 0.4 },
  },
  fins: [
    { at: 0.02, reach: [0, 0.62, -0.45], chord: 0.15 },
    { at: 0.02, reach: [0, -0.4, -0.32], chord: 0.13 },
    { at: 0.7, reach: [0, 0.85, -0.35], chord: 0.27 },
    { at: 0.28, reach: [0, 0.29, -0.14], chord: 0.08 },
    { at: 0.85, reach: [0.85, -0.42, -0.38], chord: 0.19 },
  ],
  gills: 3,
  waterline: -0.18,
};

export const whale: Swimmer = {
  body: 'swimmer',
  plan: 'fish',
  length: 1.55,
  girths: [0.07, 0.17, 0.35, 0.47, 0.48],
  breadth: 1,
  headSize: 0.49,
  head: {
    skull: [1, 1, 1.05],
    muzzle: {
      length: 1.4,
      lips: -0.3,
      root: [0.86, 1.08],
      end: [0.66, 0.8],
      jaw: 0.5,
      squareness: 0.2,
      corner: 0.3,
      smile: 0.14,
      gape: 0.03,
    },
    eyes: { size: 0.15, from: [0, 0.1, 0.05], yaw: 72, iris: 0.88, brow: 'shade' },
    blotches: [['dark', [0, 1, 0.1], [0.1, 0.2, 0.06]]],
  },
  fins: [
    { at: 0.02, reach: [0.6, 0, -0.36], chord: 0.19 },
    { at: 0.48, reach: [0, 0.48, -0.22], chord: 0.15 },
    { at: 0.88, reach: [0.95, -0.45, -0.3], chord: 0.17 },
  ],
  pleated: true,
  waterline: -0.28,
};

export const dolphin: Swimmer = {
  body: 'swimmer',
  plan: 'fish',
  length: 1.6,
  girths: [0.055, 0.13, 0.25, 0.315, 0.28],
  breadth: 0.92,
  headSize: 0.28,
  head: {
    skull: [0.92, 1, 1.12],
    muzzle: {
      length: 1.9,
      lips: -0.42,
      root: [0.5, 0.42],
      end: [0.25, 0.2],
      jaw: 0.24,
      corner: 0.65,
      smile: 0.2,
      gape: 0.08,
    },
    eyes: { size: 0.22, from: [0, 0.08, 0.25], yaw: 56, iris: 0.92 },
    blotches: [['dark', [0, 1, -0.1], [0.1, 0.2, 0.07]]],
  },
  fins: [
    { at: 0.02, reach: [0.46, 0, -0.3], chord: 0.14 },
    { at: 0.66, reach: [0, 0.64, -0.38], chord: 0.2 },
    { at: 0.9, reach: [0.6, -0.36, -0.26], chord: 0.12 },
  ],
  waterline: -0.34,
};
