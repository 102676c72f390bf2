import { sum } from '../../../math/scalar.js';

/** Milliseconds: the slowest that a moving picture should be, and the pause after which it is still. */
const [SLOW_FRAME, REST] = [70, 400];
/** Frames that are judged together. A browser takes several at once, and then waits for them. */
const WINDOW = 6;

/** Tells when a moving picture is too slow, as it is with no GPU, and asks for a sharp one when it has come to rest. */
export class Pace {
  /** Milliseconds from each of the last drawings to the next frame of the display. */
  private waits: number[] = [];
  private drawings = 0;
  private isSlow = false;

  constructor(private readonly onRest: () => void) {}

  /** Call it once for each drawing. */
  isStruggling(): boolean {
    const [start, drawing] = [performance.now(), ++this.drawings];
    requestAnimationFrame(() => {
      this.waits = [...this.waits.slice(1 - WINDOW), performance.now() - start];
      // Without the longest, which may have compiled a shader.
      this.isSlow ||= sum(this.waits) - Math.max(...this.waits) > WINDOW * SLOW_FRAME;
      if (this.isSlow) setTimeout(() => drawing === this.drawings && this.rest(), REST);
    });
    return this.isSlow;
  }

  private rest(): void {
    this.waits = [];
    this.isSlow = false;
    this.onRest();
  }
}
