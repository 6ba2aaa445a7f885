/**
 * `{ ...base, ...more }` for code that runs for every message. In Node 20 a literal that opens with a spread and then adds
 * a property takes twenty times as long, and gives each object a shape of its own, which slows all that reads it.
 */
export const extended = <Base extends object, More extends object>(
  base: Base,
  more: More,
): Omit<Base, keyof More> & More => Object.assign({}, base, more);
