import { expect, test } from "vitest";
import { assistant, listed, setUp, user } from "../support/memory.js";

const SUMMARY = "Ana erzählt von ihrem Umzug und bittet um eine Packliste für die Küche.";
const MOVE = [
  user("Ich wohne jetzt in Bremen und brauche eine Packliste."),
  assistant("Gern: Kartons, Klebeband, Decken."),
];
const FACT = { text: "Ich wohne jetzt in Bremen.", type: "fact", message: 1 };

/** A model that answers with `respond(lines)`, and the requests that it got. */
function scripted(respond, options = {}) {
  const requests = [];
  const complete = async (request) => {
    requests.push(request);
    const lines = request.prompt.split("\n").map((line) => JSON.parse(line));
    return JSON.stringify({ summary: SUMMARY, ...(await respond(lines)) });
  };
  return { requests, ...setUp({ model: { complete }, extractors: [], ...options }) };
}

test("the model sees related memories and the host's instructions, and replaces what it names, in one call", async () => {
  const { ana, requests } = scripted(
    (lines) => ({
      memories: [{ ...FACT, importance: 0.7, replaces: [lines.find(({ text }) => /Ulm/.test(text)).known, 99] }],
    }),
    { defaults: { digest: { instructions: "Keep order numbers." } } },
  );
  await ana.remember("Mein Zuhause ist Ulm.");
  await ana.observe({ threadId: "t", messages: MOVE });
  expect((await ana.digest("t")).memories).toMatchObject([
    { importance: 0.7, tags: expect.arrayContaining(["profile"]) },
  ]);
  expect(await listed(ana, "memory")).toEqual([FACT.text]);
  expect((await ana.bootstrap()).text).toContain(FACT.text);
  expect(requests).toMatchObject([{ system: expect.stringContaining("Keep order numbers.") }]);
});

test.each([
  [{ subject: null, attribute: "home", value: "Bremen", denied: false, many: false, note: "x" }, []],
  [{ value: "Bremen" }, ["I live in Ghent."]],
])("with the claim %j, %j stays beside its fact", async (claim, staying) => {
  const { ana, errors } = scripted(() => ({
    memories: [{ ...FACT, importance: "high", expires: null, claims: [claim] }],
  }));
  await ana.remember("I live in Ghent.");
  await ana.observe({ threadId: "t", messages: MOVE });
  await ana.digest("t");
  expect([await listed(ana, "memory"), errors]).toEqual([[...staying, FACT.text], []]);
});

test("a fact that was extracted already takes the model's claims and rating", async () => {
  const memories = [{ ...FACT, importance: 0.8, claims: [{ attribute: "home", value: "Bremen" }] }];
  const { ana } = scripted(() => ({ memories }), { extractors: [() => [FACT]] });
  await ana.remember("I live in Ghent.");
  await ana.observe({ threadId: "t", messages: MOVE });
  expect((await ana.digest("t")).memories).toEqual([]);
  expect((await ana.list({ kinds: ["memory"] })).items).toMatchObject([{ text: FACT.text, importance: 0.8 }]);
});

test("the assistant's words replace nothing that the user said", async () => {
  const { ana } = scripted(() => ({ memories: [{ text: "Kartons, Klebeband, Decken.", message: 2, replaces: [1] }] }));
  await ana.remember("Mein Zuhause ist Ulm.");
  await ana.observe({ threadId: "t", messages: MOVE });
  await ana.digest("t");
  expect(await listed(ana, "memory")).toContain("Mein Zuhause ist Ulm.");
});

test("a memory that is forgotten while the model reads it does not come back in the summary", async () => {
  const { ana } = scripted(async ([{ known, text }]) => {
    if (known) await ana.forget({ id: memory.id });
    return { summary: `${SUMMARY} ${known ? text : ""}` };
  });
  const { memory } = await ana.remember("Mein Zuhause ist Ulm.");
  await ana.observe({ threadId: "t", messages: MOVE });
  expect((await ana.digest("t")).summary.text).toBe(SUMMARY);
});

test("a long thread goes in parts that fit the limit, and no word is left out", async () => {
  const { ana, requests } = scripted((lines) => ({
    memories: lines.flatMap(({ message, text }) => (message && /Bremen/.test(text) ? { ...FACT, message } : [])),
  }));
  const long = Array.from({ length: 2000 }, (_, index) => `"Wort${index}"`).join(" ");
  const messages = [
    ...Array.from({ length: 60 }, (_, index) => user(`Kiste ${index} enthält Teller, Tassen und Gläser.`)),
    user(long),
    ...MOVE,
  ];
  await ana.observe({ threadId: "t", messages });
  const { memories } = await ana.digest("t", { maxPromptChars: 6000 });
  expect(memories).toMatchObject([{ text: FACT.text }]);
  expect(Math.max(...requests.map(({ system, prompt }) => system.length + prompt.length))).toBeLessThanOrEqual(6000);
  const lines = requests.flatMap(({ prompt }) => prompt.split("\n").map((line) => JSON.parse(line)));
  expect(lines.map(({ message, text }) => (message ? text : "")).join("")).toBe(
    messages.map(({ text }) => text).join(""),
  );
  expect(requests.at(-1).prompt).toContain(SUMMARY);
});

test("a limit that leaves no room is refused", async () => {
  const { ana } = scripted(() => ({}));
  await expect(ana.digest("t", { maxPromptChars: 4000, instructions: "x".repeat(3000) })).rejects.toMatchObject({
    code: "invalid_input",
  });
});

test("other work runs while a long thread is digested", async () => {
  const { ana } = setUp();
  const messages = Array.from({ length: 4000 }, (_, index) =>
    user(`Crate ${index} went to Bay ${index % 97}, and Kim signed for it. The next is due on Friday.`),
  );
  await ana.observe({ threadId: "t", messages, extract: false });
  let turns = 0;
  const timer = setInterval(() => turns++, 0);
  expect((await ana.digest("t")).status).toBe("created");
  clearInterval(timer);
  expect(turns).toBeGreaterThan(0);
});

test("the summary of a short chat is not a copy of it", async () => {
  const { ana } = setUp();
  const messages = [
    user("Can you suggest a quick dinner? I'm allergic to walnuts and Mia hates mushrooms."),
    assistant("A tomato and chickpea stew takes twenty minutes. Serve it with rice or flatbread."),
    user("Sounds good, what about dessert?"),
    assistant("Baked apples with cinnamon are easy, and they can cook while you eat."),
  ];
  await ana.observe({ threadId: "t", messages });
  const { text } = (await ana.digest("t")).summary;
  expect(text).toContain("walnuts");
  expect(text.length).toBeLessThan(0.6 * messages.map((message) => message.text).join("").length);
});
