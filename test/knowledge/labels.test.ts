import { expect, test } from "vitest";
import { held, openScope, textsOf } from "./support.js";

test.each([
  ["Runs on port 8080.", "Billing service", "Runs on port 8080.", "Search service", "created"],
  ["The port is 8080.", "Billing service", "The port is 9090.", "Search service", "created"],
  ["The port is 8080.", "Server 1", "The port is 9090.", "Server 2", "created"],
  ["The port is 8080.", "Billing service", "The port is 9090.", "Billing service update", "superseded"],
  ["The staging port is 8080.", "Staging port", "The staging port is 9090.", "Infrastructure", "superseded"],
  ["I live in Ghent.", "Address", "I moved to Porto.", "Relocation", "superseded"],
  ["I like oolong.", "Drinks", "I like oolong.", "Tea", "duplicate"],
])("after %j titled %j, %j titled %j is %s", async (first, firstTitle, text, title, status) => {
  const ana = openScope();
  await ana.remember(first, { title: firstTitle });
  expect((await ana.remember(text, { title })).status).toBe(status);
});

test.each([
  ["billing.md", "search.md", 2],
  ["billing/README.md", "search/README.md", 2],
  ["memory/2025-01-10.md", "memory/2025-02-10.md", 1],
  ["MEMORY.md", "memory/2025-02-10.md", 1],
])("a setting in %s and another in %s leave %i current", async (first, second, count) => {
  const ana = openScope();
  await ana.addDocument({ source: first, text: "Our timeout is 30 seconds.", extract: true });
  await ana.addDocument({ source: second, text: "Our timeout is 5 seconds.", extract: true });
  expect(await held(ana)).toHaveLength(count);
});

test.each([{ as: "notes" as const }, { extract: true }])(
  "a section added with %j leaves another's alone",
  async (how) => {
    const ana = openScope();
    const heron = "## Heron\n\nWe use PostgreSQL for the database.\n";
    await ana.addDocument({ ...how, source: "notes.md", text: heron, at: "2025-01-10" });
    await ana.addDocument({
      ...how,
      source: "notes.md",
      text: `${heron}\n## Kestrel\n\nWe use MongoDB for the database.`,
    });
    expect(textsOf(await held(ana))).toEqual([
      "We use PostgreSQL for the database.",
      "We use MongoDB for the database.",
    ]);
  },
);
