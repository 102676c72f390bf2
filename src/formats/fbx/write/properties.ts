// An object's named values. Each is a name, two type names and flags, and then the value; `A` lets a take drive it.
import type { Entry, Field } from './encode.js';

function property(name: string, type: string, label: string, flags: string, values: Field[]): Entry {
  return ['P', [name, type, label, flags, ...values]];
}

function doubles(values: readonly number[]): Field[] {
  return values.map((double) => ({ double }));
}

export function properties(...entries: Entry[]): Entry {
  return ['Properties70', [], entries];
}

export const integer = (name: string, value: number): Entry => property(name, 'int', 'Integer', '', [value]);
export const choice = (name: string, value: number): Entry => property(name, 'enum', '', '', [value]);
export const flag = (name: string, value: boolean): Entry => property(name, 'bool', '', '', [Number(value)]);
export const real = (name: string, value: number): Entry => property(name, 'double', 'Number', '', doubles([value]));
export const text = (name: string, value: string): Entry => property(name, 'KString', '', '', [value]);
export const path = (name: string, value: string): Entry => property(name, 'KString', 'XRefUrl', '', [value]);
export const time = (name: string, ticks: bigint): Entry => property(name, 'KTime', 'Time', '', [ticks]);

export function vector(name: string, values: readonly number[]): Entry {
  return property(name, 'Vector3D', 'Vector', '', doubles(values));
}

/** `type` is `Number`, `Color`, or the name of a transform's channel. */
export function animatable(name: string, type: string, values: readonly number[]): Entry {
  return property(name, type, '', 'A', doubles(values));
}
