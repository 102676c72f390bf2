// Turns a creature's acts into clips.
import type { Clip } from '../../model/clip.js';
import { bakeCarried, bakeClip, phasesFrom } from '../bake.js';
import { type Act, posturesOf } from './act.js';
import type { Animal } from './animal.js';
import { FloorRoom } from './floor-room.js';
import { plantFeet, sinkToReach } from './footing.js';

export class CreatureFinisher {
  private readonly floorRoom: FloorRoom;

  constructor(private readonly animal: Animal) {
    this.floorRoom = new FloorRoom(animal);
  }

  finish(name: string, act: Act, rootMotion = false): Clip {
    const { animal } = this;
    const { skeleton } = animal.rest;
    const postures = posturesOf(act);
    const closed = act.loop ? [...postures, postures[0]] : postures;
    if (act.isLayer) {
      const poses = closed.map((posture) => animal.placeTrunk(posture).toPose());
      return { ...bakeClip(name, skeleton, poses, act), layer: true };
    }
    if (animal.legs.length) sinkToReach(animal, act, postures);
    this.floorRoom.clear(act, postures);
    if (animal.legs.length) plantFeet(animal, act, postures);
    const clip = bakeCarried(
      name,
      skeleton,
      closed.map((posture) => animal.place(posture).toPose()),
      act,
      rootMotion,
    );
    const planted = animal.legs.map((_, leg) => closed.map(({ feet }) => feet[leg].planted));
    return planted.length ? { ...clip, phases: phasesFrom(planted, act) } : clip;
  }
}
