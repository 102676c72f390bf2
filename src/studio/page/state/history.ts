import { batch, type Signal, signal } from '@preact/signals';

const MOST_STEPS = 200;

/** A value that is replaced and never changed, with undo and redo. */
export class History<Value> {
  private readonly present: Signal<Value>;
  private readonly past = signal<Value[]>([]);
  private readonly future = signal<Value[]>([]);
  private gesture?: unknown;

  constructor(value: Value) {
    this.present = signal(value);
  }

  get value(): Value {
    return this.present.value;
  }

  get canUndo(): boolean {
    return this.past.value.length > 0;
  }

  get canRedo(): boolean {
    return this.future.value.length > 0;
  }

  /** Changes in a row with the same `gesture`, such as those of one drag, are undone as one. */
  set(value: Value, gesture?: unknown): void {
    batch(() => {
      if (gesture === undefined || gesture !== this.gesture)
        this.past.value = [...this.past.value.slice(1 - MOST_STEPS), this.value];
      this.gesture = gesture;
      this.future.value = [];
      this.present.value = value;
    });
  }

  readonly undo = (): void => this.step(this.past, this.future);
  readonly redo = (): void => this.step(this.future, this.past);

  private step(from: Signal<Value[]>, to: Signal<Value[]>): void {
    const last = from.value.length - 1;
    if (last < 0) return;
    batch(() => {
      to.value = [...to.value, this.value];
      this.present.value = from.value[last];
      from.value = from.value.slice(0, last);
    });
    this.gesture = undefined;
  }
}
