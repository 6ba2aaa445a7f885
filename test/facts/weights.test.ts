import { expect, test } from "vitest";
import { BOUNDARY } from "../../src/extractors/english/boundaries.generated.js";
import { factWeights } from "../../src/extractors/english/facts/weights.generated.js";
import { INTENT } from "../../src/extractors/english/intent.generated.js";
import { NamedWeights } from "../../src/extractors/meaning/names.js";
import { UPDATE } from "../../src/recall/changes/change-chance.generated.js";

test.each(Object.entries({ BOUNDARY, INTENT, UPDATE, ...factWeights() }))(
  "a process that has just started finds every weight of %s, and no other",
  (_, model) => {
    const { named, outputs } = JSON.parse(model);
    const json = JSON.stringify(named);
    const weightsOf = (name) => {
      const sums = outputs.map(() => 0);
      new NamedWeights(json).addTo(sums, [name]);
      return sums;
    };
    expect(Object.keys(named).filter((name) => String(weightsOf(name)) !== String(named[name]))).toEqual([]);
    for (const name of ["", "bias2", "~"]) expect(weightsOf(name)).toEqual(outputs.map(() => 0));
  },
);
