import type { Store } from "../../../core/store.js";
import { commits } from "./commits.js";
import { filters } from "./filters.js";
import { isolation } from "./isolation.js";
import { matching } from "./matching.js";
import { random } from "./random.js";
import { reads } from "./reads.js";
import { type Cases, keepsVectors } from "./support.js";
import { vectors } from "./vectors.js";
import { dueWork, embedWork } from "./work.js";

const GROUPS: [name: string, cases: Cases, needsVectors?: boolean][] = [
  ["isolation", isolation],
  ["commit", commits],
  ["read", reads],
  ["match", matching],
  ["due work", dueWork],
  ["vectors", vectors, true],
  ["embedding work", embedWork, true],
  ["filters", filters],
  ["model", random],
];

/**
 * Registers the checks that every store must pass, through the `test` function of any runner. `open` must give an empty
 * store each time; the suite closes it. A store whose status says `vectorSearch: "none"` is spared the vector checks.
 */
export function testStore(
  open: () => Store | Promise<Store>,
  test: (name: string, run: () => Promise<void>) => unknown,
): void {
  for (const [group, cases, needsVectors] of GROUPS) {
    for (const [name, check] of Object.entries(cases)) {
      test(`${group}: ${name}`, async () => {
        const store = await open();
        try {
          if (!needsVectors || (await keepsVectors(store))) await check(store);
        } finally {
          await store.close();
        }
      });
    }
  }
}
