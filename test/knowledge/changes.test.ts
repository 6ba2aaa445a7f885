import { describe, expect, test } from "vitest";
import { chain, held, openScope, STORES, say, textsOf } from "./support.js";

const GHENT = "I live in Ghent.";
const PORTO = "I moved to Porto.";
const TURKU = "I live in Turku now.";
const ORDERS = ["012", "021", "102", "120", "201", "210"];
const DATES = ["2025-01-10", "2025-04-10", "2025-06-10"];

describe.each(STORES)("on %s", (_name, store) => {
  async function told(texts: string[], order = "012") {
    const scope = openScope({ store: store() });
    for (const index of [...order].map(Number)) await say(scope, DATES[index], texts[index]);
    return scope;
  }

  test.each(ORDERS)("three homes imported in the order %s make one history", async (order) => {
    const ana = await told([GHENT, PORTO, TURKU], order);
    expect(textsOf(await held(ana))).toEqual([TURKU]);
    expect(textsOf(await chain(ana))).toEqual([GHENT, PORTO, TURKU]);

    const now = await ana.recall("Where do I live?");
    expect(now.text).toContain("Turku");
    expect(now.text).not.toMatch(/Ghent|Porto/);
    const then = await ana.recall("Where do I live?", { asOf: "2025-05-15" });
    expect(then.text).toContain("Porto");
    expect(then.text).not.toMatch(/Ghent|Turku/);
    expect(textsOf(await held(ana, "2025-02-01"))).toEqual([GHENT]);
    expect(await held(ana, "2024-12-31")).toEqual([]);
  });

  test.each(ORDERS)("Ghent, Porto, Ghent in the order %s is three versions", async (order) => {
    const ana = await told([GHENT, PORTO, GHENT], order);
    const versions = await chain(ana);
    expect(versions.map(({ text, threadId }) => [text, threadId])).toEqual([
      [GHENT, DATES[0]],
      [PORTO, DATES[1]],
      [GHENT, DATES[2]],
    ]);
    expect(versions.map(({ supersededBy }) => supersededBy)).toEqual([versions[1].id, versions[2].id, undefined]);
    expect(textsOf(await held(ana, "2025-05-15"))).toEqual([PORTO]);
    expect((await ana.recall("Where do I live?")).text).not.toContain("Porto");
  });

  test("a retraction is current, and saying it again changes nothing", async () => {
    const ana = await told(["I enjoy jazz.", "I don't enjoy jazz any more."], "01");
    const before = await chain(ana);
    expect(await say(ana, DATES[2], "I don't enjoy jazz any more.")).toEqual([]);
    expect(textsOf(before)).toEqual(["I enjoy jazz.", "I don't enjoy jazz any more."]);
    expect((await chain(ana)).map(({ id }) => id)).toEqual(before.map(({ id }) => id));
    expect(textsOf((await ana.recall("Do I enjoy jazz?")).items)).toEqual(["I don't enjoy jazz any more."]);
  });

  test("another number or a negation is no duplicate, and each write says what it did", async () => {
    const ana = openScope({ store: store() });
    const texts = ["Invoice 3081 is paid.", "Invoice 3082 is paid.", "Invoice 3082 is not paid."];
    const results = [];
    for (const text of [...texts, "invoice 3081 is paid"]) results.push(await ana.remember(text));
    expect(results.map(({ status }) => status)).toEqual(["created", "created", "created", "duplicate"]);
    expect(results[2].memory.links).toEqual([{ type: "challenges", id: results[1].memory.id }]);
    expect(textsOf(await held(ana))).toEqual(texts);
  });
});

describe("the order of statements", () => {
  const inOneCall = (texts: string[]) => ({
    threadId: "t",
    messages: texts.map((text, id) => ({ id, role: "user", text })),
  });

  test("within one instant it is the order said", async () => {
    const ana = openScope();
    await ana.observe(inOneCall([GHENT, PORTO, GHENT]));
    expect(textsOf(await chain(ana))).toEqual([GHENT, PORTO, GHENT]);
  });

  test("editing an old message does not make its fact news again", async () => {
    const ana = openScope();
    await ana.observe(inOneCall([GHENT, PORTO]));
    await ana.observe(inOneCall([`${GHENT} Thanks!`, PORTO]));
    expect(textsOf(await chain(ana))).toEqual([GHENT, PORTO]);
    expect(textsOf(await held(ana))).toEqual([PORTO]);
  });

  test("editing a change away brings the old value back", async () => {
    const ana = openScope();
    await ana.observe(inOneCall([GHENT, PORTO]));
    await ana.observe(inOneCall([GHENT, "Never mind."]));
    expect(textsOf(await held(ana))).toEqual([GHENT]);
  });

  test("an import finds its place in a long history", async () => {
    const ana = openScope();
    const set = (day: number) =>
      ana.remember(`The build timeout is ${day} minutes.`, { at: new Date(Date.UTC(2025, 0, day)) });
    const days = Array.from({ length: 60 }, (_, index) => index + 1);
    for (const day of [...days.filter((day) => day !== 5), 5]) await set(day);
    expect(textsOf(await chain(ana))).toEqual(days.map((day) => `The build timeout is ${day} minutes.`));
  });

  test("a change and a repeat are found behind many similar memories", async () => {
    const ana = openScope();
    await ana.remember("I play chess.");
    for (let map = 0; map < 50; map++) await ana.remember(`I play map${map} daily.`);
    expect((await ana.remember("I play map0 daily.")).status).toBe("duplicate");
    expect((await ana.remember("I don't play chess any more.")).status).toBe("superseded");
  });

  test("the pairs of one list all stay", async () => {
    const ana = openScope();
    await say(ana, DATES[0], "Reviewer: Ines\nReviewer: Bo");
    expect(textsOf(await held(ana))).toEqual(["Reviewer: Ines", "Reviewer: Bo"]);
  });
});

describe("a superseded value is not shown as current", () => {
  test("through its message, of which the rest is still recalled", async () => {
    const ana = openScope();
    await say(ana, DATES[0], "I live in Ghent. My bike is a red Brompton.");
    await say(ana, DATES[1], PORTO);
    expect((await ana.recall("Where do I live?")).text).toContain("Porto");
    for (const prompt of ["Where do I live?", "What bike do I have?"]) {
      expect((await ana.recall(prompt)).text).not.toContain("Ghent");
    }
    expect((await ana.recall("What bike do I have?")).text).toContain("Brompton");
  });

  test("through the assistant's reply or the thread's summary", async () => {
    const ana = openScope();
    const at = `${DATES[0]}T12:00:00Z`;
    const messages = [
      { role: "user", text: "I live in Ghent. I need a plumber for the kitchen sink.", at },
      { role: "assistant", text: "Since you live in Ghent, try the city's list of plumbers.", at },
    ];
    await ana.observe({ threadId: "old", messages });
    expect((await ana.digest("old")).summary?.text).toContain("Ghent");
    await say(ana, DATES[1], PORTO);
    const { text } = await ana.recall("Where do I live?", { sensitivity: "loose" });
    expect(text).toContain("Porto");
    expect(text).not.toContain("Ghent");
  });

  test("in the bootstrap block, where its successor inherits the pin", async () => {
    const ana = openScope();
    await ana.remember(GHENT, { pinned: true, at: DATES[0] });
    expect((await ana.remember(PORTO)).memory.pinned).toBe(true);
    const { text } = await ana.bootstrap();
    expect(text).toContain("Porto");
    expect(text).not.toContain("Ghent");
  });

  test("after its successor is forgotten", async () => {
    const ana = openScope();
    await say(ana, DATES[0], GHENT);
    const [porto] = await say(ana, DATES[1], PORTO);
    await ana.forget({ id: porto.id });
    await say(ana, DATES[1], PORTO);
    expect(await held(ana)).toEqual([]);
    expect((await ana.recall("Where do I live?")).text).not.toMatch(/Ghent|Porto/);
  });
});

describe("links", () => {
  test("two allergies and two people's homes all stay", async () => {
    const ana = openScope();
    await say(ana, DATES[0], "I'm allergic to walnuts. I live in Ghent.", "Ana");
    await say(ana, DATES[1], "I'm allergic to shellfish.", "Ana");
    await say(ana, DATES[2], PORTO, "Bo");
    expect((await held(ana)).map(({ links }) => links)).toEqual([undefined, undefined, undefined, undefined]);
  });

  test("a detail enriches, a rewording confirms, and a change replaces them all", async () => {
    const ana = openScope();
    const { memory: first } = await ana.remember("I work at Acme.");
    const detail = await ana.remember("I work at Acme in the billing department.");
    const rewording = await ana.remember("My employer is Acme.");
    expect(detail.memory.links).toEqual([{ type: "enriches", id: first.id }]);
    expect(rewording.memory.links).toContainEqual({ type: "confirms", id: first.id });
    expect((await ana.remember("I started a new job at Globex.")).status).toBe("superseded");
    expect(textsOf(await held(ana))).toEqual(["I started a new job at Globex."]);
  });

  test("a repeat adds its message to the sources", async () => {
    const ana = openScope();
    await say(ana, DATES[1], "I really like oolong.");
    await say(ana, DATES[0], "I like oolong!");
    const [memory, ...others] = await held(ana);
    expect(others).toEqual([]);
    expect(memory.at).toContain(DATES[0]);
    expect(memory.sources?.map(({ threadId }) => threadId)).toEqual(DATES.slice(0, 2));
  });

  test("recall shows both sides of a challenge, until a change settles it", async () => {
    const team = openScope();
    await say(team, DATES[0], "The standup is at 9:00.", "Ana");
    await say(team, DATES[1], "The standup is at 10:30.", "Bo");
    const disputed = await team.recall("When is the standup?");
    expect(disputed.text).toContain("9:00");
    expect(disputed.text).toContain("10:30");

    await say(team, DATES[2], "The standup is at 9:00 now.", "Ana");
    expect(textsOf(await held(team))).toEqual(["The standup is at 9:00 now."]);
    expect((await team.recall("When is the standup?")).text).not.toContain("10:30");
  });

  test("forgetting a version closes the gap in its history", async () => {
    const ana = openScope();
    await say(ana, DATES[0], GHENT);
    const [porto] = await say(ana, DATES[1], PORTO);
    await say(ana, DATES[2], TURKU);
    await ana.forget({ id: porto.id });
    const versions = await chain(ana);
    expect(textsOf(versions)).toEqual([GHENT, TURKU]);
    expect(JSON.stringify(versions)).not.toContain(porto.id);
  });
});

describe.each(STORES)("news that matches no claim, on %s", (_name, store) => {
  /** What the last of these statements challenges. Each is stored as it stands, and the last as a change. */
  async function challenged(texts: string[], category?: "home" | "work" | "diet" | "people") {
    const extractor = (text: string) => [{ text, category, tags: text === texts.at(-1) ? ["change"] : [] }];
    const ana = openScope({ store: store(), extractors: [extractor] });
    for (const [day, text] of texts.entries()) await say(ana, `2025-01-${10 + day}`, text);
    const memories = await held(ana);
    const links = memories.at(-1)?.links?.filter(({ type }) => type === "challenges") ?? [];
    return textsOf(memories.filter(({ id }) => links.some((link) => link.id === id)));
  }

  const WALKS = ["park", "river", "beach", "woods", "canal"].map((place) => `Rex loves the ${place}.`);

  test.each([
    ["Rex died on sunday", ["My dog is called Rex.", "My dog is scared of fireworks.", ...WALKS]],
    ["Walter passed away on the 15th.", ["Walter is my husband.", "My hubby loves fishing."]],
    ["me n dez broke up", ["my bf dez is a chef", "My boyfriend hates cats."]],
  ])("%s bears on all that was said of them", async (news, about) => {
    expect(await challenged(["My cat sleeps all day.", ...about, "My sister's dog bites.", news])).toEqual(about);
  });

  test("the death of my dog bears on what was said under its name", async () => {
    const pills = "Rex needs his pills at noon.";
    expect(await challenged(["I have a dog named Rex.", pills, "My dog died."])).toEqual([pills]);
  });

  test("a role that two share is not taken for one of them", async () => {
    const dogs = ["My dog Rex is a collie.", "My dog Fido is a pug.", "My dog hates baths."];
    expect(await challenged([...dogs, "Rex died."])).toEqual([dogs[0]]);
  });

  test.each([
    ["home", "I live in Duluth.", "We've relocated across the river.", true],
    ["work", "I'm a paramedic.", "I've changed careers.", true],
    ["diet", "I'm vegan.", "I'm back on dairy and eggs now.", true],
    ["home", "I live in Duluth.", "We replaced the boiler.", false],
    ["home", "I live in Duluth.", "My sister has relocated across the river.", false],
    ["work", "I'm a nurse.", "I switched to night shifts.", false],
    ["people", "My kids are Sam, 7, and Nora, 4.", "It is Nora who has the peanut allergy, not Sam.", false],
  ] as const)("in %s, %j is challenged by %j: %s", async (category, earlier, later, bears) => {
    expect(await challenged([earlier, later], category)).toEqual(bears ? [earlier] : []);
  });
});
