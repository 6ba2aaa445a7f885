import { describe, expect, test } from "vitest";
import { exported, listed, STORES, setUp, textsOf } from "../support/memory.js";

const DAY = 86_400_000;
const FRIDAY = "2025-03-14T17:00:00.000Z";
const CODE = "The discount code for the spring sale is TULIP20.";
const MEMORIES = { kinds: ["memory"] };

/** What every default read shows, as one text. */
async function shown(ana) {
  const reads = await Promise.all([
    ana.recall("what is the discount code for the spring sale?"),
    ana.bootstrap(),
    ana.enrich({ tool: "grep", args: { pattern: "spring sale discount code" }, text: "nothing found ".repeat(10) }),
  ]);
  return {
    recall: reads[0].text,
    bootstrap: reads[1].text,
    enrich: reads[2].text,
    search: textsOf(await ana.search("discount code")).join(),
    list: (await listed(ana, "memory")).join(),
    timeline: JSON.stringify(await ana.timeline({ lastDays: 30 })),
    briefing: (await ana.workingMemory()).text,
    connections: JSON.stringify(await ana.connections({ topic: "discount code" })),
  };
}
const showing = (reads, word) => Object.keys(reads).filter((name) => reads[name].includes(word));

describe.each(STORES)("expiry $name", ({ open }) => {
  test("an entry is in every read until it expires, in none after, and stays in the history", async () => {
    const { ana, clock } = setUp({ store: open() });
    const { memory } = await ana.remember(CODE, { expiresAt: FRIDAY, pinned: true });
    clock.now = Date.parse(FRIDAY) - 1;
    const before = await shown(ana);
    expect(showing(before, "TULIP20")).toEqual(Object.keys(before));

    clock.now += 1;
    expect(showing(await shown(ana), "TULIP20")).toEqual([]);
    expect(await ana.history(memory.id)).toMatchObject([{ text: CODE, expiresAt: FRIDAY }]);
    expect(await listed(ana, "memory", { includeSuperseded: true })).toEqual([CODE]);
    expect(textsOf(await ana.search("discount code", { includeSuperseded: true }))).toEqual([CODE]);
    expect(await listed(ana, "memory", { asOf: "2025-03-12" })).toEqual([CODE]);
    expect(await listed(ana, "memory", { asOf: "2025-03-15" })).toEqual([]);
  });

  test("it is measured against the call's own now", async () => {
    const { ana } = setUp({ store: open() });
    await ana.remember(CODE, { expiresAt: FRIDAY });
    const now = "2025-03-15";
    expect(await ana.search("discount code", { now })).toEqual([]);
    expect((await ana.recall("what is the discount code?", { now })).items).toEqual([]);
    expect(await ana.timeline({ now })).toEqual([]);
    expect((await ana.workingMemory({ now })).text).not.toContain("TULIP20");
  });

  test("many expired entries do not crowd out a current one", async () => {
    const { ana, clock } = setUp({ store: open() });
    await ana.remember("Every coupon must be shown at the till, before any of the shopping has been scanned.");
    for (let n = 0; n < 450; n++) await ana.remember(`Coupon ${n} coupon.`, { expiresAt: FRIDAY });
    clock.now += 9 * DAY;
    expect(textsOf(await ana.search("coupon"))).toEqual([expect.stringContaining("till")]);
  });

  test("a memory that is superseded ahead of the clock stays out, and pages stay full", async () => {
    const { ana } = setUp({ store: open() });
    await ana.remember("I like jazz.", { at: "2025-01-01" });
    await ana.remember("I live in Ghent.");
    await ana.remember("I live in Porto.", { at: "2025-06-01" });
    expect(textsOf((await ana.list({ ...MEMORIES, limit: 2 })).items)).toEqual(["I live in Porto.", "I like jazz."]);
  });
});

test("a bare date lasts through that day in the scope's zone", async () => {
  const { ana } = setUp({ timeZone: "Asia/Tokyo" });
  expect((await ana.remember(CODE, { expiresAt: "2025-03-14" })).memory.expiresAt).toBe("2025-03-14T15:00:00.000Z");
  await expect(ana.remember(CODE, { expiresAt: "soon" })).rejects.toThrow(/options.expiresAt: must be a Date/);
});

test("update moves or lifts an expiry, and an export keeps it", async () => {
  const { memory, ana, clock } = setUp();
  const { id } = (await ana.remember(CODE)).memory;
  await ana.update(id, { expiresAt: FRIDAY });
  await memory.scope("copy").import(await exported(ana));
  clock.now += 9 * DAY;
  expect(await listed(ana, "memory")).toEqual([]);
  expect(await listed(memory.scope("copy"), "memory")).toEqual([]);
  expect(await ana.update(id, { expiresAt: null })).not.toHaveProperty("expiresAt");
  expect(await listed(ana, "memory")).toEqual([CODE]);
});

test("a repeat of an expired memory is current again, and one before then can extend it", async () => {
  const { ana, clock } = setUp();
  await ana.remember(CODE, { expiresAt: FRIDAY });
  expect(await ana.remember(CODE)).toMatchObject({ status: "duplicate", memory: { expiresAt: FRIDAY } });
  expect((await ana.remember(CODE, { expiresAt: "2025-03-16T00:00Z" })).memory.expiresAt).toMatch(/^2025-03-16/);
  clock.now += 9 * DAY;
  expect(await ana.remember(CODE)).toMatchObject({ status: "created" });
  expect(await listed(ana, "memory")).toEqual([CODE]);
});

describe("extracted facts", () => {
  const extractor = (text, { at }) => {
    const passing = text.startsWith("For now, ");
    const expiresAt = passing ? new Date(at.getTime() + 7 * DAY).toISOString() : undefined;
    return [{ text: text.replace("For now, ", ""), type: "fact", quote: text, expiresAt }];
  };
  function talking() {
    const { ana, clock } = setUp({ extractors: [extractor] });
    const say = async (text, days) => {
      await ana.observe({ threadId: `t${clock.now}`, messages: [{ role: "user", text }] });
      clock.now += days * DAY;
      return listed(ana, "memory");
    };
    return say;
  }

  test("a passing state does not end a lasting fact", async () => {
    const say = talking();
    await say("I live in Leeds.", 1);
    expect(await say("For now, I live in Lisbon.", 8)).toEqual(["I live in Leeds."]);
  });

  test("a repeat renews a passing state, or makes it last", async () => {
    const say = talking();
    await say("For now, I live in Lisbon.", 5);
    expect(await say("For now, I live in Lisbon.", 5)).toEqual(["I live in Lisbon."]);
    expect(await say("I live in Lisbon.", 100)).toEqual(["I live in Lisbon."]);
  });
});
