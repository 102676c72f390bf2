// Draws a frame of the camera, and over it what was found there.
import type { Vec3 } from '../../../math/vec3.js';
import { DIGIT_NAMES, SIDES, type Side } from '../../../model/body.js';
import { BODY_POINTS } from '../../../vision/body-landmarks.js';
import { FACE_LINES } from '../../../vision/face-landmarks.js';
import { HAND_POINTS } from '../../../vision/hand-landmarks.js';
import type { Observation, SeenBody } from '../../../vision/tracker.js';
import type { Step } from '../puppet-worker.js';

type Pair = Exclude<keyof typeof BODY_POINTS, 'nose'>;

const CHAINS: Pair[][] = [
  ['wrist', 'elbow', 'shoulder', 'hip', 'knee', 'ankle'],
  ['ankle', 'heel', 'toe', 'ankle'],
];
const NAMED: Pair[] = ['ear', 'shoulder', 'elbow', 'wrist', 'hip', 'knee', 'ankle', 'toe'];
const VISIBLE = 0.5;
/** As in base.css. */
const INKS = { left: '#40b2ff', right: '#ff6854', middle: '#e9ecf2', face: '#ffcd70', behind: '#131519' };
/** In the page's pixels. */
const SIZES = { bone: 2.5, fine: 1.25, joint: 3.5, text: 11, line: 13, gap: 8 };
const FULL_HEIGHT = 500;

export interface PictureStyle {
  isMirrored: boolean;
  hasKeypoints: boolean;
  hasNames: boolean;
}

/** Draws points of the camera's picture on a canvas in which that picture is fitted. */
class Pen {
  private readonly scale: number;
  /** Lines are finer in a small picture. */
  private readonly boldness: number;
  private readonly names: { middle: number; width: number; y: number }[] = [];

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly seen: Observation,
    private readonly isMirrored: boolean,
  ) {
    this.scale = Math.min(context.canvas.clientWidth / seen.width, context.canvas.clientHeight / seen.height);
    this.boldness = Math.min(1, Math.sqrt((this.scale * seen.height) / FULL_HEIGHT));
  }

  placeOf([x, y]: Vec3): [number, number] {
    const { scale, seen, context, isMirrored } = this;
    return [
      context.canvas.clientWidth / 2 + (isMirrored ? -scale : scale) * (x - seen.width / 2),
      context.canvas.clientHeight / 2 + scale * (y - seen.height / 2),
    ];
  }

  picture(frame: ImageBitmap): void {
    const { context, scale, isMirrored } = this;
    context.save();
    context.translate(...this.placeOf([0, 0, 0]));
    context.scale(isMirrored ? -scale : scale, scale);
    context.drawImage(frame, 0, 0);
    context.restore();
  }

  line(points: readonly Vec3[], ink: string, width: number): void {
    const context = Object.assign(this.context, { strokeStyle: ink, lineWidth: this.boldness * width });
    context.beginPath();
    for (const point of points) context.lineTo(...this.placeOf(point));
    context.stroke();
  }

  joint(point: Vec3, ink: string): void {
    const context = Object.assign(this.context, { fillStyle: INKS.middle, strokeStyle: ink, lineWidth: SIZES.fine });
    context.beginPath();
    context.arc(...this.placeOf(point), this.boldness * SIZES.joint, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
  }

  /** On the side of the point that is away from another, and below any name that is in its way. */
  name(text: string, point: Vec3, awayFrom: Vec3): void {
    const [x, wanted] = this.placeOf(point);
    const sign = x < this.placeOf(awayFrom)[0] ? -1 : 1;
    const { width } = this.context.measureText(text);
    const middle = x + sign * (SIZES.gap + width / 2);
    const inTheWay = this.names.filter((other) => Math.abs(other.middle - middle) < (other.width + width) / 2);
    let y = wanted;
    for (const other of inTheWay.sort((one, next) => one.y - next.y))
      if (Math.abs(other.y - y) < SIZES.line) y = other.y + SIZES.line;
    this.names.push({ middle, width, y });
    const style = { fillStyle: INKS.middle, strokeStyle: INKS.behind, lineWidth: 3 };
    const context = Object.assign(this.context, style, { textAlign: sign < 0 ? 'right' : 'left' });
    context.strokeText(text, x + sign * SIZES.gap, y);
    context.fillText(text, x + sign * SIZES.gap, y);
  }
}

function drawBody(pen: Pen, { points, visibility }: SeenBody, hasNames: boolean): void {
  const isVisible = (at: number): boolean => visibility[at] > VISIBLE;
  const bone = (from: number, to: number, ink: string): void => {
    if (isVisible(from) && isVisible(to)) pen.line([points[from], points[to]], ink, SIZES.bone);
  };
  for (const { left, right } of [BODY_POINTS.shoulder, BODY_POINTS.hip]) bone(left, right, INKS.middle);
  for (const side of SIDES)
    for (const chain of CHAINS)
      for (const [at, pair] of chain.slice(1).entries())
        bone(BODY_POINTS[chain[at]][side], BODY_POINTS[pair][side], INKS[side]);
  const named = NAMED.flatMap((pair) => SIDES.map((side): [Pair, Side] => [pair, side])).filter(([pair, side]) =>
    isVisible(BODY_POINTS[pair][side]),
  );
  for (const [pair, side] of named) pen.joint(points[BODY_POINTS[pair][side]], INKS[side]);
  pen.joint(points[BODY_POINTS.nose], INKS.face);
  for (const [pair, side] of hasNames ? named : []) {
    const { left, right } = BODY_POINTS[pair];
    pen.name(`${side} ${pair}`, points[BODY_POINTS[pair][side]], points[side === 'left' ? right : left]);
  }
}

function drawFace(pen: Pen, face: readonly Vec3[]): void {
  const { upperLid, lowerLid, brow, upperLip, lowerLip } = FACE_LINES;
  for (const line of [upperLip, lowerLip, ...[upperLid, lowerLid, brow].flatMap(({ left, right }) => [left, right])])
    pen.line(
      line.map((at) => face[at]),
      INKS.face,
      SIZES.fine,
    );
}

function drawHand(pen: Pen, points: readonly Vec3[], side: Side): void {
  for (const digit of DIGIT_NAMES)
    pen.line([points[HAND_POINTS.wrist], ...HAND_POINTS[digit].map((at) => points[at])], INKS[side], SIZES.fine);
}

/** With no frame, it only clears the canvas. */
export function drawPicture(
  canvas: HTMLCanvasElement,
  step: Pick<Step, 'frame' | 'seen'> | undefined,
  style: PictureStyle,
): void {
  // Setting its size clears it.
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = canvas.getContext('2d');
  if (!context || !step) return;
  const { frame, seen } = step;
  context.scale(devicePixelRatio, devicePixelRatio);
  const font = `500 ${SIZES.text}px Inter, sans-serif`;
  Object.assign(context, { lineCap: 'round', lineJoin: 'round', textBaseline: 'middle', font });
  const pen = new Pen(context, seen, style.isMirrored);
  pen.picture(frame);
  if (!seen.body || !style.hasKeypoints) return;
  if (seen.face) drawFace(pen, seen.face);
  for (const side of SIDES) {
    const points = seen.hands?.[side]?.points;
    if (points) drawHand(pen, points, side);
  }
  drawBody(pen, seen.body, style.hasNames);
}
