// Birds, which stand with their wings spread.
import type { Walker } from '../walker.js';

const YELLOW = 0xf0b42c;
const SLATE = 0x4a464c;

export const eagle: Walker = {
  body: 'walker',
  plan: 'bird',
  length: 0.36,
  tilt: 42,
  clearance: 0.3,
  girths: [0.21, 0.27, 0.26],
  neck: [0.42, 68, 0.2, 0.16],
  headSize: 0.21,
  head: {
    skull: [0.92, 0.92, 1.02],
    beak: { level: -0.1, length: 0.95, wide: 0.38, high: 0.32, hook: 0.55, tone: YELLOW },
    eyes: { size: 0.26, from: [0.1, 0.18, 0.2], yaw: 42, fierce: 0.7, ridge: 0.5 },
    tufts: [
      [[0, 0.5, -0.3], [0, 0.55, -1.45], 0.35],
      [[0, 0.1, -0.5], [0, -0.15, -1.45], 0.35],
    ],
  },
  hind: { posture: 'hind', radius: 0.036, top: 0.13, foot: 'talon', claws: 0x2a2428, sock: [YELLOW, 0.62], bend: 0.7 },
  fan: { length: 0.68, spread: 26, droop: 4, tone: 'second' },
  wings: { kind: 'feathered', span: 1.35, lift: 20, pitch: 28, tones: ['dark', 'shade', 'main'] },
  trimmings: [{ kind: 'ruff', tone: 'second' }],
  hood: 'second',
};

export const owl: Walker = {
  ...eagle,
  length: 0.26,
  tilt: 52,
  clearance: 0.22,
  girths: [0.25, 0.3, 0.27],
  neck: [0.38, 70, 0.23, 0.22],
  headSize: 0.29,
  nod: 0,
  head: {
    skull: [1.08, 0.88, 0.9],
    beak: { level: -0.14, length: 0.36, wide: 0.17, high: 0.16, hook: 0.34, tone: YELLOW },
    eyes: { size: 0.31, from: [0.26, 0.08, 0], yaw: 14, open: 1, iris: 0.92, fierce: 0.1 },
    tufts: [[[0.4, 0.55, 0.25], [1.08, 1.2, 0.1], 0.26]],
    blotches: [
      ['shade', [0.42, 0, 0.8], [0.64, 0.66, 0.62]],
      ['second', [0.42, 0, 0.8], [0.56, 0.58, 0.56]],
    ],
  },
  hind: { posture: 'hind', radius: 0.036, top: 0.12, foot: 'talon', claws: 0x2a2428, sock: [YELLOW, 0.5], bend: 0.7 },
  fan: { length: 0.55, spread: 22, droop: 4, tone: 'shade' },
  wings: { kind: 'feathered', span: 1.15, lift: 16, pitch: 28, tones: ['shade', 'second', 'main'] },
  trimmings: [{ kind: 'ruff', tone: 'under', size: 0.9 }],
  hood: undefined,
  belly: 0.8,
};

export const parrot: Walker = {
  ...eagle,
  girths: [0.17, 0.225, 0.22],
  neck: [0.38, 68, 0.18, 0.15],
  head: {
    beak: { level: -0.02, length: 0.8, wide: 0.4, high: 0.42, hook: 0.8, tone: 0xefe4cc },
    eyes: { size: 0.24, from: [0.1, 0.2, 0.15], yaw: 48, open: 1.02, iris: 0.85 },
    tufts: [
      [[0, 0.7, 0.2], [0, 1.4, -0.4], 0.24],
      [[0, 0.6, -0.2], [0, 1.1, -1], 0.24],
    ],
    blotches: [[0xf7f2e8, [0.68, 0.08, 0.62], [0.42, 0.5, 0.46]]],
  },
  hind: { posture: 'hind', radius: 0.032, top: 0.1, foot: 'talon', claws: 0x2a2428, sock: [0x7a7478, 0.7], bend: 0.7 },
  fan: { length: 1, spread: 9, droop: 0, tone: 'second' },
  wings: { kind: 'feathered', span: 1.15, lift: 20, pitch: 28, tones: ['second', 0xf5c52e, 'main'] },
  trimmings: [],
  hood: undefined,
};

export const crow: Walker = {
  ...parrot,
  tilt: 32,
  neck: [0.38, 58, 0.18, 0.145],
  headSize: 0.2,
  head: {
    beak: { level: -0.1, length: 1.35, wide: 0.34, high: 0.32, hook: 0, tone: 0x6a6670 },
    eyes: { size: 0.27, from: [0.1, 0.2, 0.15], yaw: 42, fierce: 0.35, iris: 0.72 },
    tufts: [[[0, 0.6, -0.1], [0, 0.95, -1.1], 0.26]],
  },
  hind: { posture: 'hind', radius: 0.028, top: 0.095, foot: 'talon', claws: 0x2a2428, sock: [SLATE, 0.8], bend: 0.8 },
  fan: { length: 0.7, spread: 18, droop: 0, tone: 'second' },
  wings: { kind: 'feathered', span: 1.2, lift: 20, pitch: 28, tones: ['main', 'second', 'main'] },
  trimmings: [{ kind: 'ruff', tone: 'second', size: 0.7 }],
};

export const songbird: Walker = {
  ...crow,
  length: 0.26,
  clearance: 0.24,
  girths: [0.22, 0.28, 0.27],
  neck: [0.34, 58, 0.22, 0.19],
  headSize: 0.24,
  head: {
    beak: { level: -0.12, length: 0.68, wide: 0.26, high: 0.2, hook: 0, tone: YELLOW },
    eyes: { size: 0.25, from: [0.1, 0.16, 0.15], yaw: 36, iris: 0.98, open: 1.08 },
    tufts: [[[0, 0.7, 0.15], [0, 1.3, -0.3], 0.2]],
    bib: [-0.25, -0.2],
  },
  hind: { posture: 'hind', radius: 0.026, top: 0.085, foot: 'talon', sock: [0xb8825a, 0.9], bend: 0.8 },
  fan: { length: 0.62, spread: 14, droop: -14, tone: 'shade' },
  wings: { kind: 'feathered', span: 0.98, lift: 20, pitch: 28, tones: ['shade', 'main', 'main'] },
  trimmings: [],
  belly: 0.9,
};
