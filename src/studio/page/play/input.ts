// The keyboard and any gamepad, as one.
import { clamp } from '../../../math/scalar.js';
import { isTaken } from '../ui/keys.js';

export interface Input {
  /** To the right and forwards, as the camera sees it; at most 1 long. */
  stick: [number, number];
  /** From -1 to 1: turns the camera. */
  look: number;
  held: Record<keyof typeof BUTTONS, boolean>;
}

/** The keys, and the button of a standard gamepad. */
const BUTTONS = {
  jump: [['Space'], 0],
  crouch: [['KeyC'], 1],
  fly: [['KeyF'], 3],
  walk: [['KeyZ'], 4],
  sprint: [['ShiftLeft', 'ShiftRight'], 5],
} as const;
const WAYS = {
  right: ['KeyD', 'ArrowRight'],
  left: ['KeyA', 'ArrowLeft'],
  ahead: ['KeyW', 'ArrowUp'],
  back: ['KeyS', 'ArrowDown'],
};
const USED: readonly string[] = [...Object.values(BUTTONS).flatMap(([codes]) => codes), ...Object.values(WAYS).flat()];
const DEAD_ZONE = 0.15;

export class Controls {
  private readonly down = new Set<string>();
  /** Pressed since the last reading, however briefly. */
  private readonly tapped = new Set<string>();
  private readonly stop = new AbortController();

  constructor() {
    const { signal } = this.stop;
    const press = (event: KeyboardEvent): void => {
      const isOnStage = event.target instanceof HTMLCanvasElement;
      if (!USED.includes(event.code) || event.ctrlKey || event.metaKey || (!isOnStage && isTaken(event))) return;
      event.preventDefault();
      event.stopPropagation();
      for (const set of [this.down, this.tapped]) set.add(event.code);
    };
    addEventListener('keydown', press, { signal, capture: true });
    addEventListener('keyup', ({ code }) => this.down.delete(code), { signal });
    addEventListener('blur', () => this.down.clear(), { signal });
  }

  read(): Input {
    const pad = navigator.getGamepads().find((each) => each?.connected);
    const axis = (at: number): number => (Math.abs(pad?.axes[at] ?? 0) > DEAD_ZONE ? (pad?.axes[at] ?? 0) : 0);
    const isDown = (codes: readonly string[]): boolean =>
      codes.some((code) => this.down.has(code) || this.tapped.has(code));
    const [x, y] = [
      +isDown(WAYS.right) - +isDown(WAYS.left) + axis(0),
      +isDown(WAYS.ahead) - +isDown(WAYS.back) - axis(1),
    ];
    const length = clamp(Math.hypot(x, y), 1, Infinity);
    const held = Object.entries(BUTTONS).map(([name, [codes, button]]) => [
      name,
      isDown(codes) || !!pad?.buttons[button]?.pressed,
    ]);
    this.tapped.clear();
    return { stick: [x / length, y / length], look: axis(2), held: Object.fromEntries(held) };
  }

  dispose(): void {
    this.stop.abort();
  }
}
