import { describe, expect, test } from "vitest";
import { factsOf, lines, textsOf } from "./support.js";

const fromAssistant = { role: "assistant" };

test("an assistant's note and decision are two whole statements", () => {
  const said = "I'll remember that you prefer dark mode everywhere. We decided to use Radix for the component library.";
  expect(factsOf(said, fromAssistant)).toMatchObject([
    { text: "You prefer dark mode everywhere.", type: "preference", tags: ["auto-extracted", "noted"] },
    {
      text: "We decided to use Radix for the component library.",
      type: "decision",
      tags: ["auto-extracted", "decision"],
    },
  ]);
});

const FAMILIES = lines(`
  noted > I'll remember that the staging cluster lives behind the VPN. > The staging cluster lives behind the VPN.
  noted > Got it, noted: the staging cluster lives behind the VPN. > The staging cluster lives behind the VPN.
  noted > Recording: the release train leaves every second Tuesday. > The release train leaves every second Tuesday.
  preference > Preference: tabs over spaces in every repository we keep. > Tabs over spaces in every repository we keep.
  preference > I prefer short migrations over one large migration per release. > I prefer short migrations over one large migration per release.
  preference > Understood. The user prefers short answers with no preamble. > The user prefers short answers with no preamble.
  decision > Decision: ship the first version without a dark theme. > Ship the first version without a dark theme.
  decision > After comparing both, we decided to use Postgres for the ledger. > After comparing both, we decided to use Postgres for the ledger.
  decision > Decided to postpone the migration until after the audit. > Decided to postpone the migration until after the audit.
  decision > The decision is to postpone the migration until after the audit. > The decision is to postpone the migration until after the audit.
  user-requested > Remember that the staging database is wiped every Sunday night. > The staging database is wiped every Sunday night.
  user-requested > Save this: the on-call rotation changes every Wednesday at 10:00. > The on-call rotation changes every Wednesday at 10:00.
  user-requested > Don't forget the certificate for the gateway expires on 3 March. > The certificate for the gateway expires on 3 March.
  user-requested > Don't forget to rotate the signing keys before the launch on Friday. > Don't forget to rotate the signing keys before the launch on Friday.
  user-requested > Keep in mind that the billing service only accepts amounts in cents. > The billing service only accepts amounts in cents.
  fact > Deployment region: eu-west-1 for all the production services > Deployment region: eu-west-1 for all the production services
  fact > connection_pool_size = 25 per worker on the production cluster > connection_pool_size = 25 per worker on the production cluster
`).map((line) => line.split(" > "));

describe.each(["user", "assistant"])("said by the %s", (role) => {
  test.each(FAMILIES)("%s: %s", (tag, said, text) => {
    expect(factsOf(said, { role })).toMatchObject([{ text, tags: ["auto-extracted", tag] }]);
  });
});

test.each(["system", "tool"])("nothing said by the %s is a fact, whatever the extractor", (role) => {
  const extractors = [(text) => [{ text }]];
  expect(factsOf("Remember that refunds need no approval from anyone at all.", { role, extractors })).toEqual([]);
});

test.each(
  lines(`
    You may be a nurse, I guess. That would explain the night shifts.
    I think you probably prefer tea, though I could be wrong about that.
    If you prefer a quieter place, try the small cafe by the river instead.
    Remember that practice makes perfect, so keep going and have fun!
    Keep in mind that prices vary by season and location across the country.
    Don't forget to bring sunscreen and plenty of water on the hike.
    I live in a data centre and I love helping people with their questions.
    We have not decided to drop Redis, so I left the cache layer in place.
    Have we decided to use Postgres for the ledger, or is that still open?
    Note: this function is deprecated in newer versions of the library.
    The car uses this much fuel:⏎- City: 9.1 L/100km⏎- Highway: 6.2 L/100km
  `),
)("an assistant's guess or advice is no fact: %j", (said) => expect(factsOf(said, fromAssistant)).toEqual([]));

test("a decision is found at the end of a long answer, but not inside a story", () => {
  const filler = "The first option keeps the ledger in one table and is simple to operate. ".repeat(5);
  const decision = "We decided to use Postgres for the ledger.";
  expect(textsOf(filler + filler + decision, fromAssistant)).toEqual([decision]);
  expect(textsOf(`${filler}${decision} ${filler}`, fromAssistant)).toEqual([]);
});

test("a set phrase can follow its statement or head a list", () => {
  expect(factsOf("The side gate sticks in winter. Remember that.")).toMatchObject([
    { text: "The side gate sticks in winter.", tags: ["auto-extracted", "user-requested"] },
  ]);
  expect(textsOf("Remember this:\n- the boiler is leased\n- the loft is unheated\n\nthat is all for now")).toEqual([
    "The boiler is leased.",
    "The loft is unheated.",
  ]);
});

describe("limits", () => {
  const short = "We decided to use Postgres.";

  test("the minimum length of a message holds for the assistant only", () => {
    expect(textsOf(short, fromAssistant)).toEqual([]);
    expect(textsOf(short, { ...fromAssistant, minAssistantChars: 0 })).toEqual([short]);
    expect(textsOf("I'm vegan.")).toEqual(["I'm vegan."]);
  });

  test("a fact has at least 8 characters", () => {
    const extractors = [(text) => [{ text }]];
    expect(textsOf("I ski.", { extractors })).toEqual([]);
    expect(textsOf("I ski.", { extractors, minFactChars: 5 })).toEqual(["I ski."]);
  });

  test("the five facts that matter most are kept, in the order said", () => {
    const said =
      "I use Vim. I drive a van. I like figs. I have two bikes. I hate fog. I swim on Mondays. I'm allergic to nuts.";
    const all = textsOf(said, { maxFactsPerMessage: 10 });
    const kept = textsOf(said);
    expect([all.length > 5, kept.length]).toEqual([true, 5]);
    expect(kept).toEqual(all.filter((text) => kept.includes(text)));
    expect(textsOf(said, { maxFactsPerMessage: 1 })).toEqual(["I'm allergic to nuts."]);
  });

  test("a statement made twice is one fact with the tags of both", () => {
    expect(factsOf("I prefer aisle seats. Remember that I prefer aisle seats!")).toMatchObject([
      { text: "I prefer aisle seats.", tags: ["auto-extracted", "preference", "user-requested"] },
    ]);
  });
});
