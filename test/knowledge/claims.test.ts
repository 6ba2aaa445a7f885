import { inMemoryStore } from "recallkit";
import { extractFacts } from "recallkit/extractors";
import { describe, expect, test } from "vitest";
import { served } from "../http/support.js";
import { exported } from "../support/memory.js";
import { held, openScope, STORES, say, textsOf } from "./support.js";

const home = (value: string, more = {}) => ({ claims: [{ attribute: "home", value, ...more }] });

describe("claims read from English", () => {
  test.each([
    ["I moved to bristol last week.", { attribute: "home", value: "Bristol", changed: true }],
    ["My wife works at Acme.", { subject: "wife", attribute: "employer", value: "Acme" }],
    ["I'm allergic to walnuts.", { attribute: "allergic", value: "walnuts", many: true }],
    ["I sold the skoda.", { attribute: "car", value: "skoda", denied: true, changed: true }],
    ["What do you drive? 2017 Octavia.", { attribute: "car", value: "2017 Octavia" }],
    ["We chose Postgres for billing.", { attribute: "database", value: "Postgres", context: "billing" }],
  ])("%s", async (text, claim) => {
    const ana = openScope();
    const { memory } = await ana.remember(text);
    expect((await ana.get(memory.id))?.claims).toContainEqual(claim);
  });

  test.each(["Do I live in Porto?", "I might move to Porto.", "I lived in Porto.", "Vivo en Oporto."])(
    "%s claims nothing",
    async (text) => {
      expect((await openScope().remember(text)).memory.claims).toEqual([]);
    },
  );

  test("an extracted fact has them", () => {
    expect(extractFacts("I live in Ghent.")[0].claims).toContainEqual({ attribute: "home", value: "Ghent" });
  });

  test("they follow a new text", async () => {
    const ana = openScope();
    const { memory } = await ana.remember("Vivo en Gante.", home("Gante"));
    expect(JSON.stringify((await ana.update(memory.id, { text: "I live in Porto." })).claims)).not.toContain("Gante");
    expect((await ana.remember("I moved to Turku.")).status).toBe("superseded");
  });

  test("an ending finds what it names within one import, whatever the order", async () => {
    const ana = openScope({ extractors: [(text) => [{ text }]] });
    const messages = [
      { role: "user", text: "I sold the skoda.", at: "2025-03-01" },
      { role: "user", text: "My Skoda needs a new clutch.", at: "2025-01-01" },
      { role: "user", text: "The Skoda failed its test.", at: "2025-02-01" },
    ];
    await ana.observe({ threadId: "t", messages });
    expect((await held(ana)).at(-1)?.links?.map(({ type }) => type)).toEqual(["challenges", "challenges"]);
  });
});

describe("a change that matches no claim", () => {
  const tagging = (text: string) => [{ text, tags: text.endsWith("!") ? ["change"] : [] }];

  test.each([
    ["The science fair got bumped to March!", "Science fair is in February and I run it."],
    ["Malik lost a tooth!", undefined],
    ["The science fair was fun.", undefined],
  ])("%j challenges %j", async (text, earlier) => {
    const ana = openScope({ extractors: [tagging] });
    await say(ana, "2025-01-01", "Science fair is in February and I run it.");
    await say(ana, "2025-01-02", "Malik cannot have peanuts.");
    const [{ links }] = await say(ana, "2025-02-01", text);
    expect(links && (await ana.get(links[0].id))?.text).toBe(earlier);
    expect(await held(ana)).toHaveLength(3);
  });
});

describe.each(STORES)("claims in any language, on %s", (_name, store) => {
  test.each([
    ["another value replaces", home("Sevilla"), home("Oporto"), "replaces"],
    ["so does a denial", home("Sevilla"), home("sevilla", { denied: true }), "replaces"],
    ["and a denial of every value", home("Sevilla", { many: true }), home("*", { denied: true }), "replaces"],
    ["in a script without spaces too", home("東京"), home("大阪"), "replaces"],
    ["the same value confirms", home("Málaga"), home("MALAGA"), "confirms"],
    ["an unsure value challenges", home("Sevilla"), home("Oporto", { unsure: true }), "challenges"],
    ["many values stand", home("Sevilla", { many: true }), home("Oporto", { many: true }), undefined],
    ["so do two subjects", home("Sevilla"), home("Oporto", { subject: "hermana" }), undefined],
    ["and two contexts", home("Sevilla"), home("Oporto", { context: "verano" }), undefined],
  ])("%s", async (_case, earlier, later, type) => {
    const ana = openScope({ store: store() });
    await ana.remember("Primera nota.", earlier);
    expect((await ana.remember("Segunda nota.", later)).memory.links?.[0].type).toBe(type);
  });

  test("a custom extractor's claim replaces an English memory, and is replaced by one", async () => {
    const german = (text: string) => [{ text, ...home(/in (\w+)/.exec(text)?.[1] ?? "") }];
    const ana = openScope({ store: store(), extractors: [german] });
    await ana.remember("I live in Ghent.", { at: "2025-01-01" });
    await say(ana, "2025-02-01", "Ich wohne jetzt in Bremen.");
    expect(textsOf(await held(ana))).toEqual(["Ich wohne jetzt in Bremen."]);
    await ana.remember("I moved to Porto.");
    expect(textsOf(await held(ana))).toEqual(["I moved to Porto."]);
  });

  test("they survive an export, and are redacted like text", async () => {
    const [ana, copy] = [openScope({ store: store() }), openScope({ store: inMemoryStore() })];
    const token = `ghp_${"a1B2".repeat(9)}`;
    await ana.remember("Vivo en Sevilla.", home("Sevilla"));
    await ana.remember("Mi clave cambió.", { claims: [{ attribute: "clave", value: token }] });
    await ana.remember("Mi contraseña cambió.", { claims: [{ attribute: "password", value: "hunter2" }] });
    expect(await exported(ana)).not.toMatch(new RegExp(`${token}|hunter2`));
    await copy.import(await exported(ana));
    expect((await copy.remember("Vivo en Oporto.", home("Oporto"))).status).toBe("superseded");
  });
});

test("claims and replacements travel over HTTP", async () => {
  const ana = (await served()).client("ana");
  await ana.remember("Vivo en Sevilla.", home("Sevilla"));
  const { status, memory } = await ana.remember("Vivo en Oporto.", home("Oporto"));
  expect({ status, ...memory }).toMatchObject({ status: "superseded", ...home("Oporto") });
  expect((await ana.remember("Ya no tengo casa.", { replaces: memory.id })).status).toBe("superseded");
});

describe("replaces", () => {
  test("ends the memories that it names, whatever they say", async () => {
    const ana = openScope();
    const ids = [(await ana.remember("Bebo té.")).memory.id, (await ana.remember("Bebo mate.")).memory.id];
    const { status, memory } = await ana.remember("Solo agua.", { replaces: ids });
    expect(status).toBe("superseded");
    expect(textsOf(await ana.history(memory.id))).toEqual(["Bebo té.", "Bebo mate.", "Solo agua."]);
  });

  test("works with a text that is known already, and through update", async () => {
    const ana = openScope();
    const [tea, mate, water] = [
      await ana.remember("Bebo té."),
      await ana.remember("Bebo mate."),
      await ana.remember("Solo agua."),
    ];
    expect((await ana.remember("Solo agua.", { replaces: tea.memory.id })).status).toBe("duplicate");
    await ana.update(water.memory.id, { replaces: mate.memory.id });
    expect(textsOf(await held(ana))).toEqual(["Solo agua."]);
  });

  test("refuses what cannot be replaced, and then stores nothing", async () => {
    const ana = openScope();
    const { memory: old } = await ana.remember("I live in Ghent.", { at: "2025-01-01" });
    const { memory } = await ana.remember("I moved to Porto.", { at: "2025-02-01" });
    await expect(ana.remember("Nota.", { replaces: "mem_none" })).rejects.toMatchObject({ code: "not_found" });
    for (const options of [
      { replaces: old.id },
      { replaces: memory.id, at: "2025-01-15" },
      { claims: [{ value: "x" }] },
    ]) {
      await expect(ana.remember("Nota.", options)).rejects.toMatchObject({ code: "invalid_input" });
    }
    await expect(ana.update(memory.id, { replaces: memory.id })).rejects.toMatchObject({ code: "invalid_input" });
    expect(textsOf(await held(ana))).toEqual(["I moved to Porto."]);
  });
});

describe("working memory", () => {
  test("lists the plans that are still open", async () => {
    const ana = openScope();
    const plan = (text: string, more = {}) => ana.remember(text, { type: "plan", ...more });
    await plan("We're going to Lisbon on 3 September.");
    await plan("I need a hotel in Rome for 9 September.");
    await plan("I'm running the Ghent marathon on 5 October.");
    await plan("I'm painting the shed.", { expiresAt: "2025-07-31" });
    await plan("Lisbon is off.");
    await plan("We cancelled Rome.");
    const { sections } = await ana.workingMemory();
    expect(sections.find(({ heading }) => heading === "Open plans")?.content).toBe(
      "- [2025-08-01] I'm running the Ghent marathon on 5 October. (for 2025-10-05)",
    );
  });
});

test.each([
  ["Vivo en Oporto.", "home", "home"],
  ["Sou alérgica a camarão.", "allergy", "health"],
  ["Ich arbeite bei Siemens.", "employer", "work"],
])("%j is filed by its claim of %s", async (text, attribute, category) => {
  const { memory } = await openScope().remember(text, { claims: [{ attribute, value: text }] });
  expect(memory.category).toBe(category);
});
