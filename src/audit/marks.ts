// Where on the skin a fault is.
import { range } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { triangleCount } from '../model/mesh.js';
import type { Fault } from './report.js';
import type { SkinMeter } from './skin-meter.js';
import type { Subject } from './subject.js';

export interface Marks {
  /** The faces at fault. For a fault of motion, all those of its region. */
  faces: number[];
  /** The place to look at. */
  spot: Vec3;
}

/** Takes the skin as posed at the fault's time, under the fault's skinning. */
export function marksOf(subject: Subject, meter: SkinMeter, fault: Fault, positions: Float32Array): Marks {
  const { surface, regions, floor = 0 } = subject;
  const { contacts, distortion } = meter;
  const { check } = fault;
  const [region, into] = [fault.region, fault.into].map((name) => regions.names.indexOf(name ?? ''));
  const all = range(triangleCount(surface));
  const inRegion = (face: number): boolean => contacts.faceRegions[face] === region;
  const cornerOf = (face: number, corner = 0): Vec3 => vec3.read(positions, surface.indices[3 * face + corner]);
  const marked = (faces: number[]): Marks => {
    const own = faces.some(inRegion) ? faces.filter(inRegion) : all;
    return { faces, spot: vec3.average(own.map((face) => cornerOf(face))) };
  };

  switch (check) {
    case 'crushed':
    case 'stretched':
    case 'sheared':
      return marked(distortion.measure(positions)[check]);
    case 'crossing':
      return marked(contacts.measure(positions).crossing);
    case 'penetration':
    case 'fold': {
      const isPair = (first: number, second: number): boolean =>
        first === Math.min(region, into) && second === Math.max(region, into);
      return marked(contacts.measure(positions, isPair).crossing);
    }
    case 'floor':
      return marked(all.filter((face) => range(3).some((corner) => cornerOf(face, corner)[1] < floor)));
    default:
      return marked(all.filter(inRegion));
  }
}
