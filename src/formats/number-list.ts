const FIRST_CAPACITY = 64;

/** A typed array that grows, for files that do not say how much they hold. */
export class NumberList<Values extends Float32Array | Float64Array | Int32Array> {
  length = 0;
  private values: Values;

  constructor(private readonly Kind: new (length: number) => Values) {
    this.values = new Kind(FIRST_CAPACITY);
  }

  push(value: number): void {
    if (this.length === this.values.length) {
      const grown = new this.Kind(2 * this.length);
      grown.set(this.values);
      this.values = grown;
    }
    this.values[this.length++] = value;
  }

  /** Appends `value` until the list is `length` long. */
  padTo(length: number, value: number): void {
    while (this.length < length) this.push(value);
  }

  /** A view of what has been pushed. */
  toArray(): Values {
    return this.values.subarray(0, this.length) as Values;
  }
}
