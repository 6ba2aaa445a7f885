/** A cache that drops what was not used lately, half of its size at a time, so a hit costs one lookup. */
export class Lately<Key, Value extends object> {
  private young = new Map<Key, Value>();
  private old = new Map<Key, Value>();
  private size = 0;

  constructor(
    private readonly maxSize: number,
    private readonly sizeOf: (value: Value) => number = () => 1,
  ) {}

  get(key: Key): Value | undefined {
    const young = this.young.get(key);
    const old = young ? undefined : this.old.get(key);
    if (old) this.set(key, old);
    return young ?? old;
  }

  /** Does not count as a use. */
  peek(key: Key): Value | undefined {
    return this.young.get(key) ?? this.old.get(key);
  }

  set(key: Key, value: Value): void {
    const size = this.sizeOf(value);
    if (size > this.maxSize / 4) {
      this.delete(key);
      return;
    }
    this.grow(size);
    this.young.set(key, value);
  }

  /** Makes room for a new value, or for one that has grown in place. */
  grow(size: number): void {
    this.size += size;
    if (this.size > this.maxSize / 2) [this.old, this.young, this.size] = [this.young, new Map(), size];
  }

  delete(key: Key): void {
    this.young.delete(key);
    this.old.delete(key);
  }

  clear(): void {
    [this.old, this.young, this.size] = [new Map(), new Map(), 0];
  }
}
