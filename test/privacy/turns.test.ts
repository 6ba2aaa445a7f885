import fc from "fast-check";
import { inMemoryStore } from "recallkit";
import { redactSecrets } from "recallkit/extractors";
import { describe, expect, test } from "vitest";
import { assistant, exported, listed, setUp, textsOf, user } from "../support/memory.js";

const say = (ana, ...messages) => ana.observe({ threadId: "t", messages });
const thread = async (ana) => textsOf((await ana.threads.fetch("t", { limit: 1000 })).messages);
const SECRET = "fakeOtter!92";
const ASK = assistant("What is the database password?");

describe("an answer to a request for a secret", () => {
  test.each([
    ["What is the database password?", SECRET, "[REDACTED]"],
    ["Please enter your PIN.", "4821", "[REDACTED]"],
    ["I need the password for the NAS. Take your time.", "it's marmot", "it's [REDACTED]"],
    ["Could you paste the API key?", "Sure, `9f8e7d6c5b4a3f2e` should work", "Sure, `[REDACTED]` should work"],
    ["What are your credentials?", "kim / 0tter!x9", "kim / [REDACTED]"],
    ["Passphrase:", "lamp river otter brick", "[REDACTED]"],
    ["Wie lautet das Passwort?", "Otter#77", "[REDACTED]"],
  ])("to %j is redacted", async (question, answer, stored) => {
    const { ana } = setUp();
    await say(ana, assistant(question), user(answer));
    expect(await thread(ana)).toEqual([question, stored]);
  });

  test.each([
    ["What is the database password?", "I don't know, ask Bo."],
    ["What is the database password?", "No."],
    ["Which password manager do you use?", "Bitwarden"],
    ["Where is the password?", "vault7"],
    ["Your password was changed. Which GPU do you have?", "RTX4090"],
    ["What is the password?", "$DB_PASSWORD"],
  ])("%j, %j is none", async (question, answer) => {
    const { ana } = setUp();
    await say(ana, assistant(question), user(answer));
    expect(await thread(ana)).toEqual([question, answer]);
  });

  test.each([true, false])("in a later call is redacted, and in every replay (ids: %s)", async (withIds) => {
    const { ana } = setUp();
    const texts = [ASK, user(SECRET), assistant(`Connecting with ${SECRET}. Which schema?`), user("orders2024")];
    const all = texts.map((message, id) => (withIds ? { ...message, id } : message));
    const slices = [
      [0, 1],
      [1, 2],
      [1, 2],
      [1, 3],
      [3, 4],
      [1, 4],
      [0, 4],
    ];
    for (const [from, to] of slices) await say(ana, ...all.slice(from, to));
    expect(await thread(ana)).toEqual([
      ASK.text,
      "[REDACTED]",
      "Connecting with [REDACTED]. Which schema?",
      "orders2024",
    ]);
    expect(await exported(ana)).not.toContain("Otter");
  });

  test("is not looked for at the start of a transcript that is sent again", async () => {
    const { ana } = setUp();
    await say(ana, user("Hola"), ASK);
    await say(ana, user("Hola"), ASK, user(SECRET));
    expect(await thread(ana)).toEqual(["Hola", ASK.text, "[REDACTED]"]);
  });

  test.each([
    [false, SECRET],
    [(text) => redactSecrets(text), "[REDACTED]"],
  ])("follows the option redact: %s", async (redact, stored) => {
    const { ana } = setUp({ redact });
    await say(ana, ASK, user(SECRET));
    expect(await thread(ana)).toEqual([ASK.text, stored]);
  });
});

describe("a secret that the same call repeats without its name", () => {
  test.each([
    ["My password is «Kestrel77x».", "«Kestrel77x» is rather weak."],
    ["Is «Kestrel77x» any good?", "It is.", "Then my password is «Kestrel77x!»"],
    ["The door code is «7734».", "Noted: «7734». Flat 17734 is 7734.5 m away."],
    ["DB_PASSWORD=«a+b(c)*9» and API_TOKEN=«fake7Qx2Lm9»", "Try «fake7Qx2Lm9», then '«a+b(c)*9»'."],
    ["POSTGRES_PASSWORD=«postgres»", "Restart postgres."],
    ["My PIN is «2024».", "We met in 2024."],
  ])("goes, unless it is an everyday word or number: %s", async (...marked) => {
    const { ana } = setUp();
    const messages = marked.map((text, n) => (n % 2 ? assistant : user)(text.replace(/[«»]/g, "")));
    await say(ana, ...messages);
    expect((await say(ana, ...messages)).stored).toBe(0);
    expect(await thread(ana)).toEqual(marked.map((text) => text.replace(/«[^»]*»/g, "[REDACTED]")));
  });

  test.each([true, false])("goes from the start of a long transcript that is sent again (ids: %s)", async (withIds) => {
    const { ana } = setUp();
    const filler = Array.from({ length: 50 }, (_, n) => `Line ${n}.`);
    const texts = ["How about Kestrel77x?", ...filler, "My password is Kestrel77x.", ...filler, "Kestrel77x it is."];
    const all = texts.map((text, id) => user(text, withIds ? { id } : {}));
    for (const count of [50, 52, 100, 103, 103]) await say(ana, ...all.slice(0, count));
    expect(await thread(ana)).toEqual(texts.map((text) => text.replace("Kestrel77x", "[REDACTED]")));
    expect(await exported(ana)).not.toContain("Kestrel");
  });
});

describe("a secret that a later call repeats", () => {
  const REPEAT = assistant(`Connecting with ${SECRET} now.`);

  test.each([
    ["a bare answer", [ASK, user(SECRET)]],
    ["a named one", [user(`My password is ${SECRET}`)]],
  ])("goes, after %s, and a replay in another process adds nothing", async (_, start) => {
    const store = inMemoryStore();
    const { ana } = setUp({ store });
    const turns = [...start, REPEAT, user("Thanks."), user(`Is ${SECRET} too short?`)];
    for (const turn of turns) await say(ana, turn);
    expect(await thread(ana)).toEqual(textsOf(turns).map((text) => text.replace(SECRET, "[REDACTED]")));
    expect((await say(setUp({ store }).ana, ...turns)).stored).toBe(0);
    expect(JSON.stringify(await store.read([{ scope: "ana" }]))).not.toMatch(/otter/i);
  });

  test("goes from commands, the title and a host's summary", async () => {
    const { ana } = setUp();
    await say(ana, ASK, user(SECRET));
    const content = [{ type: "tool_use", id: "c", name: "Bash", input: { command: `./connect kim '${SECRET}'` } }];
    const messages = [{ role: "assistant", content }];
    await ana.observe({ threadId: "t", messages, keepActions: true, title: `Signing in with ${SECRET}` });
    await ana.digest("t", { summary: `Kim gave ${SECRET} for the orders database, and the connection then worked.` });
    const jsonl = await exported(ana);
    for (const start of ["./connect kim '", "Signing in with ", "Kim gave "])
      expect(jsonl).toContain(`${start}[REDACTED]`);
    expect(jsonl).not.toContain("Otter");
  });

  test("is known only to its own thread and scope, until that has been idle for an hour", async () => {
    let minutes = 0;
    const { ana, memory } = setUp({ clock: () => Date.UTC(2025, 0, 1, 0, minutes) });
    const stored = async (scope, threadId) => {
      await scope.observe({ threadId, messages: [{ ...REPEAT, id: minutes }] });
      return (await scope.threads.fetch(threadId)).messages.at(-1).text;
    };
    await say(ana, ASK, user(SECRET));
    expect([await stored(ana, "other"), await stored(memory.scope("bo"), "t")]).toEqual([REPEAT.text, REPEAT.text]);
    for (minutes of [59, 118]) expect(await stored(ana, "t")).toBe("Connecting with [REDACTED] now.");
    minutes = 178;
    expect(await stored(ana, "t")).toBe(REPEAT.text);
  });
});

test("an import redacts the titles and former tags of a memory that kept its secrets", async () => {
  const { ana: keeper } = setUp({ redact: false });
  const named = `password=${SECRET}`;
  await keeper.observe({ threadId: "t", title: named, tags: [named], messages: [user("I live in Ghent.")] });
  const { memory } = await keeper.remember("The kiln fires on Mondays.", { tags: [named] });
  await keeper.update(memory.id, { tags: ["studio"] });
  const { ana } = setUp();
  await ana.import(await exported(keeper));
  expect((await ana.threads.list()).items).toMatchObject([{ title: "password=[REDACTED]" }]);
  expect(await exported(ana)).not.toContain("Otter");
});

describe("inline media", () => {
  const payload = `iVBORw0KGgo${"Qx7+Lm/9".repeat(40)}==`;
  test.each([
    [`See ![chart](data:image/png;base64,${payload}) here.`, "See ![chart]([media]) here."],
    [`<img src="data:image/svg+xml;charset=utf-8,%3Csvg%20width%3D%2210%22%3E">`, '<img src="[media]">'],
    [`data:application/pdf;base64,${payload.replace(/.{76}/g, "$&\n")}\nThanks`, "[media]\nThanks"],
    [`data:audio/wav;base64,${payload.slice(0, -2)}\nThanks`, "[media]\nThanks"],
    [`{"type":"base64","data":"${payload}"}`, '{"type":"base64","data":"[media]"}'],
    [`Scan: data:image/jpeg;base64,${"A1b2".repeat(900_000)} done`, "Scan: [media] done"],
    [
      "Write `data:image/png;base64,...` for the data: field, please.",
      "Write `data:image/png;base64,...` for the data: field, please.",
    ],
  ])("is not stored (%#)", async (text, stored) => {
    const { ana } = setUp();
    await say(ana, user(text));
    await ana.addDocument({ source: "a.md", text });
    expect([await thread(ana), await listed(ana, "passage")]).toEqual([[stored], [stored]]);
  });
});

describe("inline reasoning", () => {
  test.each([
    ["<think>The user prefers luxury hotels, probably.</think>Try the hostel.", ["Try the hostel."]],
    ["<thinking>\nHm.\n```\nx\n</thinking>\n\nFirst.\n<thinking>More.</thinking>\nSecond.", ["First.\nSecond."]],
    ["They like luxury, I guess.\n</think>\n\nTry the hostel.", ["Try the hostel."]],
    ["[THINK]Luxury?[/THINK]Try the hostel.", ["Try the hostel."]],
    [
      "<|channel|>analysis<|message|>Luxury?<|end|><|start|>assistant<|channel|>final<|message|>Try the hostel.",
      ["Try the hostel."],
    ],
    ["<think>The user prefers luxury, and the reply was cut o", []],
  ])("is dropped from %j", async (reply, stored) => {
    const { ana } = setUp();
    await say(ana, assistant(reply));
    expect(await thread(ana)).toEqual(stored);
  });

  test.each([
    assistant("Models write <think> first and then </think>\nas a rule."),
    assistant("Like so:\n```\n<think>plan</think>\n```"),
    assistant("Strip `</think>` from it."),
    user("<think>Why does my model print this?</think>"),
  ])("stays in $text", async (message) => {
    const { ana } = setUp();
    await say(ana, message);
    expect(await thread(ana)).toEqual([message.text]);
  });
});

describe("a regenerated reply", () => {
  const start = [user("Hello."), assistant("Hi."), user("Suggest a hotel in Porto.")];
  const [old, anew] = [assistant("Stay at the Zorvex Palace by the river."), assistant("Stay at the Casa Azul.")];

  test.each([
    ["the last one", start, [old], [anew]],
    ["the first one", start.slice(2), [old], [anew]],
    ["one in two parts", start, [assistant("Let me see."), old], [anew]],
    ["one that the talk went on from", start, [old], [anew, user("Thanks."), assistant("Enjoy.")]],
    [
      "one in a long transcript",
      [...Array.from({ length: 60 }, (_, n) => (n % 2 ? assistant : user)(`Turn ${n}.`)), ...start],
      [old],
      [anew],
    ],
  ])("takes the place of %s", async (_, before, discarded, after) => {
    const { ana } = setUp();
    await say(ana, ...before, ...discarded);
    await ana.digest("t", { summary: `They asked for a hotel in Porto for the weekend. ${old.text}` });
    await say(ana, ...before, ...after);
    expect(await thread(ana)).toEqual(textsOf([...before, ...after]));
    expect((await ana.threads.fetch("t")).thread.messageCount).toBe(before.length + after.length);
    expect(await exported(ana)).not.toContain("Zorvex");
  });

  test.each([
    ["a host that sends single turns repeats a prompt", [...start, old], [start[2], anew]],
    [
      "the prompt has another time",
      [user("Again.", { at: "2025-01-01" }), old],
      [user("Again.", { at: "2025-01-02" }), anew],
    ],
    ["the reply is continued", [...start, old], [...start, old, anew]],
    ["the user has answered it", [...start, old, user("Fine.")], [...start, anew]],
    ["another agent replies", [...start, old], [...start, { ...anew, speaker: "Scout" }]],
  ])("is not assumed when %s", async (_, first, second) => {
    const { ana } = setUp();
    await say(ana, ...first);
    await say(ana, ...second);
    expect(await thread(ana)).toEqual(textsOf([...first, anew]));
  });
});

describe("a long transcript that is sent again", () => {
  const turns = (count) => Array.from({ length: count }, (_, n) => (n % 2 ? assistant : user)(`Parcel ${n} came.`));

  test("is neither cleaned nor fetched again, in any process", async () => {
    const store = inMemoryStore();
    const work = { cleaned: 0, fetched: 0 };
    const read = async (queries) => {
      const answer = await store.read(queries);
      work.fetched += answer.results.flat().length;
      return answer;
    };
    await setUp({ store }).ana.observe({ threadId: "t", messages: turns(1000), extract: false });
    const { ana } = setUp({ store: { ...store, read }, redact: (text) => ++work.cleaned && text });
    expect((await ana.observe({ threadId: "t", messages: turns(1002), extract: false })).stored).toBe(2);
    expect(Math.max(work.cleaned, work.fetched)).toBeLessThan(30);
  });

  test("leaves no fingerprint of a secret", async () => {
    const rows = [SECRET, "0ther!Pass7"].map(async (secret) => {
      const store = inMemoryStore();
      await say(setUp({ store }).ana, ASK, user(secret), user(`TOKEN=${secret}`), ...turns(50));
      return JSON.parse((await store.read([{ scope: "ana", kinds: ["thread"] }])).results[0][0].data).checkpoint;
    });
    const [one, other] = await Promise.all(rows);
    expect([one.count, one]).toEqual([49, other]);
  });

  test("gives what a store that never keeps a checkpoint gives", async () => {
    const block = "<recallkit-memory>Old.</recallkit-memory>\n";
    const text = fc.constantFrom(
      "yes",
      `${block}yes`,
      "yes please",
      "Go on.",
      ASK.text,
      SECRET,
      "TOKEN=fake7Qx2Lm9Rt4",
      "<think>a</think>yes",
    );
    const message = fc.record({ role: fc.constantFrom("user", "assistant"), text });
    const change = fc.tuple(
      fc.constantFrom("add", "add", "add", "edit", "alone"),
      fc.nat(45),
      fc.array(message, { maxLength: 6 }),
    );
    const property = fc.asyncProperty(
      fc.boolean(),
      fc.array(message, { minLength: 45, maxLength: 50 }),
      fc.array(change, { maxLength: 6 }),
      async (withIds, start, changes) => {
        const store = inMemoryStore();
        const strip = (row) =>
          row.kind === "thread"
            ? { ...row, data: JSON.stringify({ ...JSON.parse(row.data), checkpoint: undefined }) }
            : row;
        const commit = (scope, changes, revision) =>
          store.commit(scope, { ...changes, put: changes.put.map(strip) }, revision);
        const scopes = [setUp().ana, setUp({ store: { ...store, commit } }).ana];
        const transcript = [...start];
        for (const [kind, at, added] of [["add", 0, []], ...changes]) {
          if (kind === "add") transcript.push(...added);
          if (kind === "edit" && added[0]) transcript[at % 45] = added[0];
          const [first, sent] = kind === "alone" ? [at, added] : [0, transcript];
          const messages = sent.map((turn, n) => (withIds ? { ...turn, id: first + n } : turn));
          for (const ana of scopes) await ana.observe({ threadId: "t", messages, extract: false });
          expect(await thread(scopes[0])).toEqual(await thread(scopes[1]));
        }
      },
    );
    await fc.assert(property, { seed: 56, numRuns: 100 });
  });
});
