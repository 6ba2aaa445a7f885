import { expect, it } from "vitest";
import { withLazyConstants } from "../../lazy-constants.js";

function run(code) {
  const made = [];
  const make = (value) => {
    made.push(value);
    return value;
  };
  return { result: new Function("make", withLazyConstants(code))(make), made };
}

it("makes a constant once, and only if it is read", () => {
  const code = "var a = make(1); var b = make(a + 1); var unused = make(9); return [b, b];";
  expect(run(code)).toEqual({ result: [2, 2], made: [1, 2] });
});

it("tells a constant from a property of its name", () => {
  const code = "var a = make(1); var o = { a, b: { a: 2 } }; var { a: c } = o.b; return [o.a, c];";
  expect(run(code).result).toEqual([1, 2]);
});

it("makes classes on first use", () => {
  const code = "var A = class { n = 1 }; var B = class extends A {}; return [new B().n, new B() instanceof A, B.name];";
  expect(run(code).result).toEqual([1, true, "B"]);
});

it.each(["a = 2", "a++", "a += 1", "[a] = [2]", "({ a } = { a: 2 })", "({ b: a } = { b: 2 })"])(
  "leaves alone a variable that is written by %s",
  (write) => expect(run(`var a = make(1); ${write}; return a;`)).toEqual({ result: 2, made: [1] }),
);
