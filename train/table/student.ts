import { rowsOfWord, wordsOf } from "../../src/extractors/meaning/pieces.js";
import { DIMENSIONS, dot, normalize } from "../../src/extractors/meaning/table.js";
import { add, sumOf, type Vector } from "./algebra.js";

/** Rows that learn by Adagrad, with one rate for each row, so that rare words move further than common ones. */
export class Matrix {
  private squares: Float32Array;

  constructor(readonly rows: Vector[]) {
    this.squares = new Float32Array(rows.length);
  }

  restart(inertia: number): void {
    this.squares.fill(inertia);
  }

  step(row: number, gradient: Vector, rate: number, size = dot(gradient, gradient)): void {
    this.squares[row] += size;
    add(this.rows[row], gradient, -rate / Math.sqrt(this.squares[row] + 1e-8));
  }
}

/** A unit vector, and the way to pass a gradient back to what it was made of. */
export interface Encoded {
  vector: Vector;
  learn(gradient: Vector, rate: number): void;
}

function normalized(sum: Vector, learn: Encoded["learn"]): Encoded {
  const length = Math.sqrt(dot(sum, sum)) || 1;
  const vector = normalize(sum);
  const back = (gradient: Vector) =>
    add(add(new Float32Array(DIMENSIONS), gradient, 1 / length), vector, -dot(gradient, vector) / length);
  return { vector, learn: (gradient, rate) => learn(back(gradient), rate) };
}

/** The word table while it is trained. `meaning` and `need` compute what the library's `meaningOf` and `needOf` do. */
export class Student {
  readonly table: Matrix;
  readonly needs = new Matrix(
    Array.from({ length: DIMENSIONS }, (_, row) => new Float32Array(DIMENSIONS).map((_, at) => Number(at === row))),
  );
  private readonly vocabulary: Map<string, number>;
  private readonly known = new Map<string, number[]>();

  constructor(words: string[], rows: Vector[]) {
    this.vocabulary = new Map(words.map((word, row) => [word, row]));
    this.table = new Matrix(rows);
  }

  rowsOf(text: string): number[] {
    const rows = this.known.get(text) ?? wordsOf(text).flatMap((word) => rowsOfWord(word, this.vocabulary));
    this.known.set(text, rows);
    return rows;
  }

  meaning(rows: readonly number[]): Encoded {
    const parts = rows.map((row) => this.table.rows[row]);
    return normalized(sumOf(parts, DIMENSIONS), (gradient, rate) => {
      const size = dot(gradient, gradient);
      for (const row of rows) this.table.step(row, gradient, rate, size);
    });
  }

  need(request: Encoded, ownRate: number): Encoded {
    const sum = new Float32Array(DIMENSIONS);
    for (const [at, row] of this.needs.rows.entries()) add(sum, row, request.vector[at]);
    return normalized(sum, (gradient, rate) => {
      request.learn(
        Float32Array.from(this.needs.rows, (row) => dot(row, gradient)),
        rate,
      );
      const size = dot(gradient, gradient);
      for (const [at, value] of request.vector.entries())
        this.needs.step(at, gradient, ownRate * value, size * value ** 2);
    });
  }
}
