import { describe, expect, test } from "vitest";
import { whole } from "../http/support.js";
import { forgetIt, LOCKER, memoriesWith, OTHER, onDisk, TALK, talked, WORD } from "./locker.js";
import { assistant, user } from "./support.js";

describe("a forgotten memory", () => {
  test("takes only its own sentence, and can be told again", async () => {
    const { ana } = await talked();
    await forgetIt(ana);
    const { messages } = await ana.threads.fetch("t");
    expect(messages.map(({ text }) => text)).toEqual([OTHER, "Enjoy the cello!", TALK[2].text, TALK[3].text]);
    expect(await memoriesWith(ana, "cello")).toHaveLength(1);
    await ana.observe({ threadId: "t", messages: [user(5, LOCKER)] });
    expect(await memoriesWith(ana)).toHaveLength(1);
  });

  test.each([
    ["messages have no ids", TALK.map(({ id, ...message }) => message)],
    ["it was said twice", [...TALK, user(5, `As I said, ${LOCKER.replace("My", "my")}`), assistant(6, "Yes.")]],
    ["it stood in a list", [user(1, `Some facts:\n- ${LOCKER}\n- ${OTHER}`), ...TALK.slice(1)]],
    [
      "it shared a sentence with another fact",
      [user(1, "I play the cello, and my locker is by the Quillon Street door."), ...TALK.slice(2)],
    ],
    [
      "the reply reworded it",
      [TALK[0], assistant(2, "The Quillon Street door is a handy spot for a locker!"), ...TALK.slice(2)],
    ],
    [
      "the reply only named it",
      [TALK[0], assistant(2, "Quillon Street is close to the station. Enjoy!"), ...TALK.slice(2)],
    ],
    [
      "the reply came in two messages",
      [TALK[0], assistant(9, "One moment."), assistant(2, "So: Quillon Street door, locker."), ...TALK.slice(2)],
    ],
    [
      "the assistant recalled it much later",
      [...TALK, user(5, "Where do I keep things?"), assistant(6, "In your locker by the Quillon Street door.")],
    ],
  ])("is gone when %s", async (_, messages) => {
    const { ana, replay, expectGone } = await talked(messages);
    await forgetIt(ana);
    await replay();
    await expectGone(WORD);
  });

  test("is gone when the assistant's note of it became a memory too", async () => {
    const note = assistant(2, "Noted: the user's locker is by the Quillon Street door of the main building.");
    const { ana, expectGone } = await talked([TALK[0], note]);
    const own = (await memoriesWith(ana)).find(({ role }) => role === "user");
    await ana.forget({ id: own.id });
    await expectGone(WORD);
  });

  test("is gone from other threads that stated it, and from their summaries", async () => {
    const { ana, replay, expectGone } = await talked();
    await replay("u");
    await forgetIt(ana);
    await replay("u");
    await expectGone(WORD);
  });

  test("that the caller saved is gone from the messages that asked for it", async () => {
    const { ana, expectGone } = onDisk();
    await ana.observe({ threadId: "t", messages: TALK, extract: false });
    await ana.remember(LOCKER, { title: WORD, tags: [WORD], metadata: { street: WORD } });
    await forgetIt(ana);
    await expectGone(WORD);
  });

  test("does not return when its message is edited", async () => {
    const { ana, expectGone } = await talked();
    await forgetIt(ana);
    await ana.observe({ threadId: "t", messages: [user(1, `Hello. ${LOCKER} I play the viola.`)] });
    await expectGone(WORD);
  });

  test.each(["before", "after"])(
    "is not in a host's summary that comes %s the forget, nor in its replay",
    async (when) => {
      const { ana, expectGone } = onDisk();
      const summary =
        "The user's locker is by the Quillon Street door. They will launch the beta on Thursday as agreed.";
      await ana.observe({ threadId: "t", messages: TALK });
      if (when === "before") await ana.digest("t", { summary });
      await forgetIt(ana);
      await ana.digest("t", { summary, reason: "compaction" });
      await expectGone(WORD);
    },
  );

  test("is gone from a model's summary and facts", async () => {
    const summary = "Ana keeps a locker near the Quillon Street entrance. The beta launches on Thursday.";
    const memories = [{ text: "The user has a locker at Quillon Street.", type: "fact", message: 1, quote: LOCKER }];
    const model = { complete: async () => JSON.stringify({ summary, memories }) };
    const { ana, expectGone } = await talked(TALK, { model });
    await ana.forget({ id: (await memoriesWith(ana, "My locker"))[0].id });
    await expectGone(WORD);
  });

  test.each(["old", "new"])("is gone from the history when it is the %s version", async (which) => {
    const places = which === "old" ? [WORD, "Porto"] : ["Porto", WORD];
    const said = places.map((place, id) => user(id, `I live in ${place}.`, { at: `203${id}-01-01` }));
    const { ana, replay, expectGone } = await talked([...said, ...TALK.slice(2)]);
    await forgetIt(ana);
    await replay();
    await expectGone(WORD);
    expect(await memoriesWith(ana, "Porto")).toHaveLength(1);
  });

  test("takes with it the wordings that update replaced", async () => {
    const { ana, expectGone } = await talked();
    const [{ id }] = await memoriesWith(ana);
    await ana.update(id, { text: "My locker is number 12, by the Quillon Street door." });
    await ana.forget({ id });
    await expectGone(WORD);
  });

  test.each([
    { section: "Focus", content: `- ${LOCKER}\n- Ship the beta` },
    { section: "Focus", content: "Empty the Quillon Street locker" },
    { section: "Locker at Quillon Street door", content: "Empty it" },
  ])("is gone from the patch %j", async (patch) => {
    const { ana, expectGone } = await talked();
    await ana.workingMemory({ patch });
    await forgetIt(ana);
    await expectGone(WORD);
  });

  test.each([{ as: "notes" }, { extract: true }])(
    "is gone from a document added with %j, and from its next version",
    async (options) => {
      const { ana, expectGone } = onDisk();
      const add = (text) => ana.addDocument({ source: "me.md", text: `# Me\n\n${text}`, ...options });
      await add(`- ${LOCKER}\n- ${OTHER}`);
      const backup = await whole(ana.export());
      await forgetIt(ana);
      await add(`- I'm vegan.\n- ${OTHER}\n- ${LOCKER}`);
      await ana.import(backup);
      await expectGone(WORD);
    },
  );

  test("is gone from a document that repeats it", async () => {
    const { ana, expectGone } = await talked();
    await ana.addDocument({ source: "diary.md", text: `It rained. ${LOCKER}` });
    await forgetIt(ana);
    await expectGone(WORD);
  });

  test("in Chinese is gone from the message that states it", async () => {
    const { ana } = onDisk();
    await ana.observe({ threadId: "t", messages: [user(1, "我的储物柜在杭州东门。周五发布新版本。")] });
    const { memory } = await ana.remember("我的储物柜在杭州东门。");
    await ana.forget({ id: memory.id });
    expect((await ana.threads.fetch("t")).messages).toMatchObject([{ text: "周五发布新版本。" }]);
  });

  test("leaves the file's bytes in a scope that spans many pages", async () => {
    const { ana, expectGone } = await talked([user(1, `${"It rained all week. ".repeat(2000)}${LOCKER}`)]);
    for (let batch = 0; batch < 10; batch++) {
      const messages = Array.from({ length: 100 }, (_, id) => user(id, `Parcel ${batch}-${id} came by the door.`));
      await ana.observe({ threadId: `parcels-${batch}`, messages, extract: false });
    }
    await forgetIt(ana);
    await expectGone(WORD);
  });
});

describe("forgetting spares", () => {
  test("another fact from the same sentence, and a document that only shares its words", async () => {
    const { ana } = await talked([user(1, "I'm allergic to walnuts, and my son is allergic to walnuts and wasps.")]);
    await ana.addDocument({ source: "food.md", text: "Many are allergic to walnuts and pecans." });
    const [own] = await memoriesWith(ana, "I'm allergic");
    await ana.forget({ id: own.id });
    expect(await memoriesWith(ana, " son ")).toHaveLength(1);
    expect((await ana.list({ kinds: ["passage"] })).items).toHaveLength(1);
  });

  test("a reply's mention of a name that another memory has", async () => {
    const { ana } = await talked([TALK[0], assistant(2, "Quillon Street is close to the station.")]);
    const [{ id }] = await memoriesWith(ana);
    await ana.remember("The bakery on Quillon Street opens at six.");
    await ana.forget({ id });
    expect((await ana.threads.fetch("t")).messages[1].text).toContain(WORD);
  });

  test("the rest of a host's later summary", async () => {
    const { ana } = await talked();
    await forgetIt(ana);
    const rest = "They will launch the beta on Thursday, and the door code changes.";
    const { summary } = await ana.digest("t", { summary: `Her locker is by the Quillon Street door. ${rest}` });
    expect(summary.text).toBe(rest);
  });
});
