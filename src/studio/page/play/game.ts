// A character on hills, under a player's hands, with the camera behind it.
import { Group, Mesh, MeshLambertMaterial, PlaneGeometry, Vector3 } from 'three';
import { easeShare } from '../../../math/scalar.js';
import * as vec3 from '../../../math/vec3.js';
import type { Character, CharacterPackage } from '../../../runtime/index.js';
import { tileTexture } from '../stage/set.js';
import type { Viewport } from '../stage/viewport.js';
import { Controls, type Input } from './input.js';

/** In the body's sizes: the hills' height, and the distance from one to the next. */
const HILLS = { height: 0.7, period: 16 };
/** The land is this many periods across, in this many squares, and is moved along under the body. */
const LAND = { periods: 4, squares: 128 };
/** Radians a second. */
const LOOKING = 2.5;
/** Seconds by which the camera trails. */
const TRAILING = 0.12;
const FIELD_OF_VIEW = 42;
const UP = new Vector3(0, 1, 0);

export class Game {
  readonly object = new Group();
  readonly character: Character;
  private readonly controls = new Controls();
  private readonly size: number;
  private readonly land: Mesh<PlaneGeometry, MeshLambertMaterial>;
  private before?: Input;

  constructor(
    private readonly viewport: Viewport,
    private readonly hero: CharacterPackage,
  ) {
    const { height, capsule } = hero.manifest;
    const size = Math.max(height, capsule.height);
    this.size = size;
    this.character = hero.spawn({ ground: this.ground });
    const across = LAND.periods * HILLS.period;
    const geometry = new PlaneGeometry(across * size, across * size, LAND.squares, LAND.squares).rotateX(-Math.PI / 2);
    const { position } = geometry.attributes;
    for (let at = 0; at < position.count; at++) position.setY(at, this.ground(position.getX(at), position.getZ(at)));
    geometry.computeVertexNormals();
    this.land = new Mesh(geometry, new MeshLambertMaterial({ map: tileTexture(2 * across) }));
    this.land.receiveShadow = true;
    this.object.add(this.character.object, this.land);
    viewport.set.floor.visible = false;
    viewport.camera.fov = FIELD_OF_VIEW;
    Object.assign(viewport.controls, { enablePan: false, maxPolarAngle: 0.48 * Math.PI });
    viewport.frame({ min: [-size, -size / 2, -size], max: [size, 1.5 * size, size] }, [0.3, 0.3, 1]);
  }

  step(seconds: number): void {
    const input = this.controls.read();
    this.steer(input);
    this.before = input;
    this.character.update(seconds);
    this.follow(input.look * LOOKING * seconds, easeShare(seconds, TRAILING));
  }

  dispose(): void {
    for (const part of [this.controls, this.character, this.hero, this.land.geometry, this.land.material])
      part.dispose();
  }

  private readonly ground = (x: number, z: number): number => {
    const wave = (along: number): number => Math.sin((2 * Math.PI * along) / (HILLS.period * this.size));
    return HILLS.height * this.size * wave(x) * wave(z);
  };

  private steer({ stick: [right, ahead], held }: Input): void {
    const { controller } = this.character;
    const { gaits, intent, state } = controller;
    const isAfloat = state === 'flight' || state === 'water';
    const isPressed = (button: keyof Input['held']): boolean => held[button] && !this.before?.held[button];
    const gait = gaits.at(held.sprint ? -1 : held.walk ? 0 : gaits.length / 2);
    const way = new Vector3(right, isAfloat ? (+held.jump - +held.crouch) / 2 : 0, -ahead);
    way.applyAxisAngle(UP, this.viewport.controls.getAzimuthalAngle());
    intent.velocity = vec3.scale(way.toArray(), gait?.speed ?? 0);
    intent.crouch = held.crouch && !isAfloat;
    if (isPressed('fly')) intent.fly = !intent.fly;
    if (isPressed('jump')) controller.jump();
  }

  private follow(turn: number, share: number): void {
    const { character, viewport, land, size } = this;
    const { camera, controls, set } = viewport;
    const { x, y, z } = character.object.position;
    const middle = new Vector3(x, y + character.frame.altitude + 0.6 * this.hero.manifest.height, z);
    camera.position.sub(controls.target).applyAxisAngle(UP, -turn).add(controls.target.lerp(middle, share));
    camera.position.y = Math.max(camera.position.y, this.ground(camera.position.x, camera.position.z) + size / 4);
    controls.update();
    set.shadeWithin(middle.toArray(), 1.5 * size + character.frame.altitude);
    const period = HILLS.period * size;
    land.position.set(period * Math.round(x / period), 0, period * Math.round(z / period));
    viewport.invalidate();
  }
}
