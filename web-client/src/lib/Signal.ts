/** An event emitter, for what happens too often to go through React's state. */
export class Signal<Arguments extends unknown[] = []> {
  private readonly listeners = new Set<(...values: Arguments) => void>();

  /** Returns the function that stops listening. */
  readonly on = (listener: (...values: Arguments) => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  readonly emit = (...values: Arguments) => {
    for (const listener of [...this.listeners]) listener(...values);
  };
}

/** A value that components watch through `useSyncExternalStore`. */
export class Store<Value> {
  readonly changed = new Signal();

  constructor(private value: Value) {}

  readonly get = () => this.value;

  set(value: Value) {
    this.value = value;
    this.changed.emit();
  }
}
