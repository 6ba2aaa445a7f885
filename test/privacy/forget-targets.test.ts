import { describe, expect, test } from "vitest";
import { whole } from "../http/support.js";
import { forgetIt, LOCKER, memoriesWith, OTHER, onDisk, TALK, talked, WORD } from "./locker.js";
import { user } from "./support.js";

const TARGETS = {
  "its id": forgetIt,
  "a query": (scope) => scope.forget({ query: "locker Quillon Street", confirm: true }),
  "its thread": (scope) => scope.forget({ threadId: "t" }),
  "its messages": (scope) => scope.forget({ threadId: "t", messageIds: ["1", "2"] }),
  "its age": (scope) => scope.forget({ before: "2999-01-01" }),
  everything: (scope) => scope.forget({ all: true }),
};

describe.each(Object.entries(TARGETS))("what is forgotten by %s", (_, forget) => {
  test("leaves every view and file, and no replay or older export brings it back", async () => {
    const embedder = { id: "e", embed: async (texts) => texts.map(({ length }) => [length, 40]) };
    const { memory, ana, replay, expectGone } = await talked(TALK, { embedder });
    await ana.workingMemory({ patch: { section: "Focus", append: LOCKER } });
    await memory.flush();
    await ana.bootstrap({ threadId: "t" });
    const backup = await whole(ana.export());
    await forget(ana);
    await expectGone(WORD);
    await replay();
    await expectGone(WORD);
    await ana.import(backup);
    await expectGone(WORD);
  });

  test("stays forgotten in a store that the scope moves to", async () => {
    const { ana } = await talked();
    await forget(ana);
    const moved = onDisk();
    await moved.ana.import(ana.export());
    await moved.ana.observe({ threadId: "t", messages: TALK });
    await moved.expectGone(WORD);
  });
});

describe("other targets", () => {
  test("text that an edit replaced is gone once the message is forgotten", async () => {
    const { ana, expectGone } = await talked([TALK[0], ...TALK.slice(2)]);
    await ana.observe({ threadId: "t", messages: [user(1, OTHER)] });
    await ana.forget({ threadId: "t", messageIds: ["1"] });
    await expectGone(WORD);
  });

  test("a speaker goes with their name", async () => {
    const { ana, replay, expectGone } = await talked([
      user(1, "I keep bees on the roof of my flat.", { speaker: WORD }),
      user(2, "We decided to launch the beta on Thursday.", { speaker: "Bo" }),
    ]);
    await ana.forget({ speaker: WORD });
    await replay();
    await expectGone(WORD);
    await expectGone("bees");
  });

  test("a query reaches a message that yielded no memory", async () => {
    const { ana, replay, expectGone } = await talked([user(1, "Is the Quillon clinic open late?"), ...TALK.slice(2)]);
    await ana.forget({ query: "Quillon clinic", confirm: true });
    await replay();
    await expectGone(WORD);
  });

  test("a document goes with its title and address", async () => {
    const { ana, expectGone } = onDisk();
    const { documentId } = await ana.addDocument({ source: `${WORD}.md`, title: WORD, text: LOCKER, extract: true });
    await ana.forget({ documentId });
    await expectGone(WORD);
  });

  test("a thread goes with its id", async () => {
    const { ana, expectGone } = onDisk();
    await ana.observe({ threadId: WORD, messages: [user(1, OTHER)] });
    await ana.observe({ threadId: "t", messages: [user(1, OTHER)] });
    await ana.forget({ threadId: WORD });
    await expectGone(WORD);
    expect(await memoriesWith(ana, "cello")).toHaveLength(1);
  });

  test("a purged scope goes with its name, and takes a replay again", async () => {
    const { memory, expectGone } = onDisk();
    const scope = memory.scope(WORD);
    await scope.observe({ threadId: "t", messages: TALK });
    await scope.forget({ all: true, purge: true });
    await expectGone(WORD);
    expect((await scope.observe({ threadId: "t", messages: TALK })).stored).toBe(4);
  });
});

describe("an export", () => {
  test("from another copy of the scope does not bring a forgotten memory back", async () => {
    const [{ ana, expectGone }, twin] = [await talked(), await talked()];
    await forgetIt(ana);
    await ana.import(twin.ana.export());
    await expectGone(WORD);
  });

  test("does not bring a sentence back in an older version of its document", async () => {
    const { ana, expectGone } = onDisk();
    await ana.addDocument({ source: "me.md", text: `It rained. ${LOCKER}` });
    const backup = await whole(ana.export());
    await ana.addDocument({ source: "me.md", text: `It snowed. ${LOCKER}`, extract: true });
    await forgetIt(ana);
    await ana.import(backup);
    await expectGone(WORD);
  });

  test.each(["each", "all"])("leaves no empty thread or document after %s was forgotten", async (how) => {
    const { ana } = await talked();
    const document = { source: "me.md", text: "The kiln fires on Mondays." };
    const { documentId } = await ana.addDocument(document);
    const backup = await whole(ana.export());
    for (const target of how === "all" ? [{ all: true }] : [{ threadId: "t" }, { documentId }])
      await ana.forget(target);
    expect((await ana.import(backup)).imported).toBe(0);
    expect((await ana.threads.list()).items).toEqual([]);
    expect((await ana.addDocument(document)).status).toBe("created");
  });

  test("moves a scope unchanged, with what was forgotten and then told again", async () => {
    const { ana } = await talked();
    const patch = { section: "Focus", content: LOCKER };
    await ana.workingMemory({ patch });
    await ana.forget({ threadId: "t" });
    await ana.workingMemory({ patch });
    const threadId = "agent:main:3d0c6a52-7f0e-4c41";
    for (const id of ["t", threadId])
      await ana.observe({ threadId: id, messages: [user(7, LOCKER), user(8, `I'm ${id.length}.`)] });
    await ana.digest(threadId, { summary: "We talked about where things are kept, and about nothing else." });
    await ana.update((await memoriesWith(ana))[0].id, {
      text: "My locker is gone.",
      metadata: { sessionKey: threadId },
    });
    await ana.addDocument({
      source: "log.md",
      text: '# Log\n\nFirst.\n\n# Header\n\n{"room":"r-41","from":"u-7"}\nSent.',
    });
    const jsonl = await whole(ana.export());
    expect(jsonl).not.toContain("REDACTED");
    const moved = onDisk().ana;
    expect(await moved.import(jsonl)).toMatchObject({ skipped: 0, problems: [] });
    expect(await whole(moved.export())).toBe(jsonl);
  });
});
