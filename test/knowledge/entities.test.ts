import { expect, test } from "vitest";
import { entitiesOf } from "../../src/extractors/english/entities.js";

const named = (text: string, kind: string) =>
  entitiesOf(text).flatMap((entity) => (entity.kind === kind ? entity.name : []));

test.each([
  ["I met Ines Duarte in São Paulo on Monday.", ["Ines Duarte", "São Paulo"]],
  ["Tom is my manager, and Tom's desk is in Leeds.", ["Tom", "Leeds"]],
  ["Acme uses Postgres, Redis and Node.js.", ["Acme", "Postgres", "Redis", "Node.js"]],
  ["I saw Dr. Okafor at the Bank of Ireland.", ["Okafor", "Bank of Ireland"]],
  ["New York is loud. I bought an iPhone there.", ["New York", "iPhone"]],
  ['We watched "Blade Runner" with Bo.', ["Blade Runner", "Bo"]],
  ["I write C++ at IBM.", ["C++", "IBM"]],
  ["Deploys go out on Thursdays. Lunch is at noon. Always ask. Don't push. I'm here in March.", []],
  ["Cooking is fun\nRunning hurts", []],
])("the names in %j", (text, names) => {
  expect(named(text, "name")).toEqual(names);
});

test("paths and addresses", () => {
  const text =
    "See src/tax.ts, (~/work/app), /etc/hosts, package.json, .env and https://example.com/a?b=1. Use either/or, 24/7.";
  expect(named(text, "path")).toEqual([
    "src/tax.ts",
    "~/work/app",
    "/etc/hosts",
    "package.json",
    ".env",
    "https://example.com/a?b=1",
  ]);
});

test("identifiers", () => {
  const text =
    "On gw-07, getUser() reads DB_URL and userId; see OPS-12, #431, v2.4.1, invoice 3081, bo@example.com and `npm run build`.";
  expect(named(text, "identifier")).toEqual([
    "gw-07",
    "getUser()",
    "DB_URL",
    "userId",
    "OPS-12",
    "#431",
    "v2.4.1",
    "invoice 3081",
    "bo@example.com",
    "npm run build",
  ]);
  expect(named("My 5-year-old is a well-known 2nd grader, e.g. at 10:30.", "identifier")).toEqual([]);
});

test("a number is not joined to a noun across punctuation", () => {
  expect(named("Open the port, just in case. 443 is closed, as in the order (80 first).", "identifier")).toEqual([]);
});
