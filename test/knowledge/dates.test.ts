import { describe, expect, onTestFinished, test, vi } from "vitest";
import { eventDateOf } from "../../src/extractors/english/dates.js";
import { held, openScope } from "./support.js";

/** A Wednesday. */
const AT = new Date("2024-03-13T12:00:00Z");

const rows = (table: string) =>
  table
    .trim()
    .split(/\n+/)
    .map((line) => line.trim().split(" = "));

const DATED = rows(`
  I signed the lease yesterday. = 2024-03-12
  I got back the day before yesterday. = 2024-03-11
  We saw a film last night. = 2024-03-12
  The parcel came this morning. = 2024-03-13
  I fly out tomorrow. = 2024-03-14
  I fly out the day after tomorrow. = 2024-03-15
  I fell three days ago. = 2024-03-10
  I started two weeks ago. = 2024-02-28
  I started a couple of months ago. = 2024-01
  I started about a month ago. = 2024-02
  We met ten years ago. = 2014
  We met thirty years ago. = 1994
  I leave in three days. = 2024-03-16
  I'm moving in two months. = 2024-05

  I saw the dentist on Monday. = 2024-03-11
  I saw the dentist on Friday. = 2024-03-08
  I will see the dentist on Monday. = 2024-03-18
  I'm seeing the dentist on Friday. = 2024-03-15
  The exam is on Friday. = 2024-03-15
  I ran last Wednesday. = 2024-03-06
  I ran last Friday. = 2024-03-08
  The demo is next Tuesday. = 2024-03-19
  I was ill on Tuesday last week. = 2024-03-05
  We decided to launch on Thursday. = 2024-03-14
  The review was moved to Monday. = 2024-03-18
  I booked a table for Saturday. = 2024-03-16
  We went camping last weekend. = 2024-03-09
  We're going camping this weekend. = 2024-03-16

  I moved in November. = 2023-11
  I'm moving in November. = 2024-11
  I moved in January. = 2024-01
  I will move in January. = 2025-01
  I've worked here since June. = 2023-06
  I graduated in May 2019. = 2019-05
  I graduated last May. = 2023-05
  We married in June last year. = 2023-06
  I quit last month. = 2024-02
  I start next month. = 2024-04
  I went to Peru last year. = 2023
  I went to Peru last summer. = 2023
  I was born in 1988. = 1988
  I ran a race on December 3rd. = 2023-12-03
  The race is on 3 December. = 2024-12-03
  The contract ends on 2025-02-28. = 2025-02-28
  We met on February 29, 2020. = 2020-02-29
  We met on 25/12/2022. = 2022-12-25
  We met on 12/25/2022. = 2022-12-25
  We met on 3/4/2024. = 2024-03-04
  I paid on the 5th. = 2024-03-05
  I went away from June 3 to June 9. = 2023-06-03
  I visited Rome last month, on February 10th. = 2024-02-10
  I'm planning a trip for next spring. = 2025
  I flew to New York City three weeks ago. = 2024-02-21
  I cleaned them two Saturdays ago. = 2024-03-02
  I set it up last Saturday, March 9th. = 2024-03-09
  I remember attending a show on August 5th. = 2023-08-05
  I was promoted last week. = 2024-03
  The report is due by the end of the month. = 2024-03
  We stayed home on Christmas Day. = 2023-12-25
  I'll be in Oslo on New Year's Eve. = 2024-12-31
`);

const UNDATED = rows(`
  Deploys go out on Thursdays.
  I swim every Monday and Friday.
  I usually shop on Saturday.
  The export runs at 02:00 UTC.
  My birthday is on March 3.
  I work Monday to Friday.
  I read the book in two days.
  The build finishes in 5 minutes.
  My sister April lives with June.
  I may march with them.
  The sun sat low.
  I bought it on Black Friday.
  We use version 1.2.2024 of the tool.
  The limit went from 2000 ms to 4000 ms.
  The log is in logs/2024-01-05/app.log.
  Add 1/2 cup of flour.
  Invoice 2019 is paid.
  We met on February 30, 2020.
  I have lived here for three years.
  I love 2001: A Space Odyssey.
`);

describe("the date of an event", () => {
  test.each(DATED)("%s is %s", (text, date) => {
    expect(eventDateOf(text, { at: AT, timeZone: "UTC" })).toBe(date);
  });

  test.each(UNDATED)("%s has none", (text) => {
    expect(eventDateOf(text, { at: AT, timeZone: "UTC" })).toBeUndefined();
  });

  test.each([
    ["I left yesterday.", "2024-01-01T00:30:00Z", "UTC", "2023-12-31"],
    ["I left yesterday.", "2024-01-01T00:30:00Z", "America/Los_Angeles", "2023-12-30"],
    ["I left yesterday.", "2024-03-31T22:30:00Z", "Europe/Brussels", "2024-03-31"],
    ["I left today.", "2024-06-30T10:30:00Z", "Pacific/Kiritimati", "2024-07-01"],
    ["I left last month.", "2024-03-31T12:00:00Z", "UTC", "2024-02"],
    ["I left on Monday.", "2024-03-10T19:00:00Z", "Asia/Kolkata", "2024-03-11"],
    ["I left on February 29th.", "2024-03-10T19:00:00Z", "UTC", "2024-02-29"],
    ["I left on February 29th.", "2025-01-10T19:00:00Z", "UTC", "2024-02-29"],
  ])("%s said at %s in %s is %s", (text, at, timeZone, date) => {
    expect(eventDateOf(text, { at: new Date(at), timeZone })).toBe(date);
  });
});

describe("a memory's times", () => {
  test("an import is dated from when it was said, and keeps all three times apart", async () => {
    const message = { role: "user", text: "I signed the lease yesterday", at: "2021-03-10T12:00:00Z" };
    const { memories } = await openScope().observe({ threadId: "t", messages: [message] });
    expect(memories).toMatchObject([
      { eventAt: "2021-03-09", at: "2021-03-10T12:00:00.000Z", recordedAt: "2025-08-01T12:00:00.000Z" },
    ]);
  });

  test.each(["UTC", "America/Los_Angeles", "Pacific/Auckland"])(
    "the message's zone decides on a host in %s",
    async (hostZone) => {
      vi.stubEnv("TZ", hostZone);
      onTestFinished(() => void vi.unstubAllEnvs());
      const at = "2025-01-15T19:30:00Z";
      const messages = ["The parcel came today", "I saw the dentist on Thursday"].map((text) => ({
        role: "user",
        text,
        at,
        timeZone: "Asia/Tokyo",
      }));
      const { memories } = await openScope().observe({ threadId: "t", messages });
      expect(memories.map(({ eventAt }) => eventAt)).toEqual(["2025-01-16", "2025-01-16"]);
    },
  );

  test("the same words on three days are three events", async () => {
    const ana = openScope();
    const dates = ["2025-01-10", "2025-01-11", "2025-01-14"];
    for (const date of dates) await ana.remember("I went to the gym today.", { at: date });
    expect((await held(ana)).map(({ eventAt }) => eventAt)).toEqual(dates);
  });

  test("new text drops a date that was read from the old, and keeps one that was given", async () => {
    const ana = openScope();
    const { memory: read } = await ana.remember("The launch is on 3 March 2025.");
    const { memory: given } = await ana.remember("The audit went well.", { eventAt: "2025-02" });
    expect((await ana.update(read.id, { text: "The launch has no date yet." })).eventAt).toBeUndefined();
    expect((await ana.update(given.id, { text: "The audit went badly." })).eventAt).toBe("2025-02");
  });

  test("remember reads the date in the scope's zone, unless it is given one", async () => {
    const ana = openScope({ timeZone: "Asia/Tokyo" });
    const at = "2025-01-15T19:30:00Z";
    expect((await ana.remember("The parcel came today", { at })).memory.eventAt).toBe("2025-01-16");
    expect((await ana.remember("The sofa came today", { at, eventAt: "2024-12" })).memory.eventAt).toBe("2024-12");
  });
});

test.each([
  ["I start a week from tomorrow.", "2020-03-09"],
  ["I start two weeks from Monday.", "2020-03-16"],
  ["we fly a week on friday", "2020-03-13"],
  ["The scan is a week tomorrow.", "2020-03-09"],
  ["The scan is Tuesday week.", "2020-03-10"],
  ["We leave three days before 10 April.", "2020-04-07"],
  ["We leave the day after March 20.", "2020-03-21"],
  ["I fell a week ago yesterday.", "2020-02-22"],
  ["The hearing is a month from tomorrow.", "2020-04"],
  ["I start the day after tomorrow.", "2020-03-03"],
  ["I'm away for two weeks from Monday.", "2020-03-02"],
  ["I start a week and a half from tomorrow.", undefined],
  ["I start the Monday after next.", undefined],
  ["I start the Friday after 10 April.", undefined],
  ["I start the week after 10 April.", undefined],
])("%s, said on 1 March 2020, is dated %s", (text, date) => {
  expect(eventDateOf(text, { at: new Date("2020-03-01T12:00:00Z"), timeZone: "UTC" })).toBe(date);
});
