import { InputError } from '../../model/errors.js';
import { checkLimit } from '../../model/limits.js';
import { EXPORT_AGAIN, NO_FACES, POINTS_AND_LINES, type Warn } from '../format.js';
import { NumberList } from '../number-list.js';
import { type Layer, NO_VALUE, type PolygonMesh } from '../polygons/polygon-mesh.js';
import { Scanner } from '../scanner.js';
import { fullChannel, linearizeColors } from '../vertex-colors.js';

/** The faces that share a name and a material. */
export interface ObjGroup {
  name: string;
  material: string;
}

export interface ObjFile {
  mesh: PolygonMesh;
  groups: ObjGroup[];
  /** For each face, an index into `groups`. */
  groupOf: Int32Array;
  /** What follows each `mtllib`. */
  libraries: string[];
}

const SLASH = '/'.charCodeAt(0);
const NO_GROUP = -1;
/** The format has no counts, so reading stops where a limit is passed. */
const SO_FAR = 'its first part alone';
/** Statements of the OBJ standard that change nothing in a mesh. */
const IGNORED = new Set('vp mg lod bevel c_interp d_interp shadow_obj trace_obj usemap maplib'.split(' '));
const FREE_FORM = new Set('cstype deg bmat step curv curv2 surf parm trim hole scrv sp end con ctech stech'.split(' '));
/** Faces come last, so a file that lacks those for more than this share of its vertices has likely lost its end. */
const LOOSE_SHARE = 0.1;

/** The values of one kind, and the corners' references to them. */
class Attribute {
  readonly values = new NumberList(Float32Array);
  readonly indices = new NumberList(Int32Array);
  /** The highest number that a face uses, and where. A face may come before its vertices, so it is checked last. */
  highest = 0;
  highestAt = 0;

  constructor(
    readonly label: string,
    readonly width: number,
  ) {}

  get count(): number {
    return this.values.length / this.width;
  }

  /** Undefined if the file has none: some exporters number normals and texture coordinates that they do not write. */
  toLayer(cornerCount: number): Layer | undefined {
    if (this.count === 0 || this.indices.length === 0) return undefined;
    this.indices.padTo(cornerCount, NO_VALUE);
    return { values: this.values.toArray(), indices: this.indices.toArray() };
  }
}

class ObjParser {
  private readonly points = new Attribute('vertex', 3);
  private readonly uvs = new Attribute('texture coordinate', 2);
  private readonly normals = new Attribute('normal', 3);
  /** Four values a point; NaN for a point that has none. */
  private readonly colors = new NumberList(Float32Array);
  private readonly faceStarts = new NumberList(Int32Array);
  private readonly smoothing = new NumberList(Int32Array);
  private readonly groupOf = new NumberList(Int32Array);
  private readonly groups: ObjGroup[] = [];
  private readonly groupsByKey = new Map<string, number>();
  private readonly libraries: string[] = [];
  private readonly names = { o: '', g: '', usemtl: '' };
  private group = NO_GROUP;
  private smoothingGroup = 0;
  private hasStrayLine = false;
  private hasLines = false;

  constructor(
    private readonly scanner: Scanner,
    private readonly warn: Warn,
  ) {}

  parse(): ObjFile {
    const { scanner, points, uvs, normals } = this;
    for (; scanner.seekContent(); scanner.skipLine()) this.readStatement(scanner.keyword());
    if (this.faceStarts.length === 0) throw new InputError(NO_FACES);
    for (const { label, count, highest, highestAt } of [points, ...[uvs, normals].filter((kind) => kind.count > 0)])
      if (highest > count) throw scanner.fault(`a face uses ${label} ${highest}, but the file has ${count}`, highestAt);
    const corners = points.indices.toArray();
    if (!this.hasLines) this.checkForLostFaces(corners);
    this.faceStarts.push(corners.length);
    const uvLayer = uvs.toLayer(corners.length);
    const mesh = {
      points: points.values.toArray(),
      corners,
      faceStarts: this.faceStarts.toArray(),
      normals: normals.toLayer(corners.length),
      smoothing: this.smoothing.toArray(),
      uvs: uvLayer ? [uvLayer] : [],
      colors: this.colors.length > 0 ? [{ values: this.finishColors(), indices: corners }] : [],
    };
    return { mesh, groups: this.groups, groupOf: this.groupOf.toArray(), libraries: this.libraries };
  }

  private readStatement(keyword: string): void {
    const { scanner } = this;
    if (keyword === 'v') this.readPoint();
    else if (keyword === 'f' || keyword === 'fo') this.readFace();
    else if (keyword === 'vt') {
      this.uvs.values.push(scanner.number('a texture coordinate', 0));
      this.uvs.values.push(scanner.hasMore() ? scanner.number('a texture coordinate', 0) : 0);
    } else if (keyword === 'vn') {
      for (let axis = 0; axis < 3; axis++) this.normals.values.push(scanner.number('a normal', 0));
    } else if (keyword === 'o' || keyword === 'g' || keyword === 'usemtl') {
      if (keyword === 'o') this.names.g = '';
      this.names[keyword] = scanner.rest();
      this.group = NO_GROUP;
    } else if (keyword === 's') {
      const group = scanner.keyword();
      this.smoothingGroup = group === 'on' ? 1 : Math.max(0, Number.parseInt(group, 10) || 0);
    } else if (keyword === 'mtllib') this.libraries.push(scanner.rest());
    else if (keyword === 'l' || keyword === 'p') this.skipLineOrPoint();
    else if (FREE_FORM.has(keyword))
      this.warn('its curves and free-form surfaces were left out; export them as polygons');
    else if (!IGNORED.has(keyword)) this.skipStrayLine();
  }

  private skipLineOrPoint(): void {
    this.hasLines = true;
    this.warn(POINTS_AND_LINES);
  }

  /** Free text above the first vertex is a title. Further down it may be damage, so the user hears of it. */
  private skipStrayLine(): void {
    const { scanner } = this;
    if (this.points.count === 0) return;
    if (scanner.bytes[scanner.at] === 0) throw scanner.fault('it holds zero bytes, as an unfinished download does');
    if (!this.hasStrayLine) this.warn(`line ${scanner.line()} is not OBJ; it was skipped, with any others like it`);
    this.hasStrayLine = true;
  }

  private readPoint(): void {
    const { scanner, points, colors } = this;
    for (let axis = 0; axis < 3; axis++) points.values.push(scanner.number('a vertex'));
    checkLimit('vertices', points.count, SO_FAR);
    if (!scanner.hasMore()) return;
    // One more value is a weight, which only curves use. Three or four are a colour.
    const red = scanner.number('a vertex', 0);
    if (!scanner.hasMore()) return;
    colors.padTo(4 * (points.count - 1), Number.NaN);
    colors.push(red);
    colors.push(scanner.number("a vertex's colour", 0));
    colors.push(scanner.number("a vertex's colour", 0));
    colors.push(Number.NaN);
  }

  private finishColors(): Float32Array {
    this.colors.padTo(4 * this.points.count, Number.NaN);
    const colors = this.colors.toArray();
    const full = fullChannel(colors);
    for (let at = 0; at < colors.length; at++) if (Number.isNaN(colors[at])) colors[at] = full;
    return linearizeColors(colors, full);
  }

  /** Reads one number of a corner, if it is there. Numbers count from 1, or back from the latest value. */
  private readReference(kind: Attribute, corner: number): boolean {
    const { scanner } = this;
    const stored = scanner.integer();
    if (Number.isNaN(stored) || (stored === 0 && kind !== this.points)) return false;
    const index = stored < 0 ? kind.count + stored : stored - 1;
    if (index < 0) throw scanner.fault(`a face uses ${kind.label} ${stored}, which does not exist`);
    if (stored > kind.highest) {
      kind.highest = stored;
      kind.highestAt = scanner.at - 1;
    }
    kind.indices.padTo(corner, NO_VALUE);
    kind.indices.push(index);
    return true;
  }

  private readFace(): void {
    const { scanner, points } = this;
    const first = points.indices.length;
    let firstForm = 0;
    let form = 0;
    for (let corner = first; scanner.hasMore(); corner++) {
      const start = scanner.at;
      const hasPoint = this.readReference(points, corner);
      form = scanner.take(SLASH) && this.readReference(this.uvs, corner) ? 1 : 0;
      form += scanner.take(SLASH) && this.readReference(this.normals, corner) ? 2 : 0;
      if (!hasPoint || !scanner.atBoundary())
        throw scanner.fault(`a face has "${scanner.wordAt(start)}" where a vertex number should be`);
      if (corner === first) firstForm = form;
    }
    const size = points.indices.length - first;
    if (size < 3) this.skipThinFace();
    if (form !== firstForm && scanner.at >= scanner.bytes.length) throw scanner.fault('its last face does not end');
    this.faceStarts.push(first);
    checkLimit('triangles', this.faceStarts.length, SO_FAR);
    this.smoothing.push(this.smoothingGroup);
    this.groupOf.push(this.group === NO_GROUP ? this.openGroup() : this.group);
  }

  /** Exporters write the odd loose edge as a face. As the last thing in a file, it is where the file was cut. */
  private skipThinFace(): void {
    const { scanner } = this;
    const end = scanner.at;
    if (!scanner.seekContent()) throw scanner.fault('its last face has fewer than three corners');
    scanner.at = end;
    this.skipLineOrPoint();
  }

  private openGroup(): number {
    const { o, g, usemtl } = this.names;
    const key = [o, g, usemtl].join('\n');
    this.group = this.groupsByKey.get(key) ?? this.groups.push({ name: g || o, material: usemtl }) - 1;
    this.groupsByKey.set(key, this.group);
    return this.group;
  }

  /** OBJ has no counts and no end mark, so vertices without faces are the only sign of a cut between two faces. */
  private checkForLostFaces(corners: Int32Array): void {
    const { scanner, points } = this;
    const used = new Uint8Array(points.count);
    for (let corner = 0; corner < corners.length; corner++) used[corners[corner]] = 1;
    const loose = used.reduce((count, isUsed) => count - isUsed, points.count);
    if (loose === 0) return;
    const cause = `${loose} of its ${points.count} vertices belong to no face`;
    const endsInMidLine = scanner.bytes[scanner.bytes.length - 1] > ' '.charCodeAt(0);
    if (endsInMidLine && loose > LOOSE_SHARE * points.count)
      throw scanner.fault(`it stops in the middle of a line, and ${cause}`);
    this.warn(`${cause} and were left out; if a piece is missing, ${EXPORT_AGAIN}`);
  }
}

export function parseObj(bytes: Uint8Array, warn: Warn): ObjFile {
  return new ObjParser(new Scanner(bytes, { comment: '#', joinsLines: true }), warn).parse();
}
