import { describe, expect, test } from "vitest";
import { cases, factsOf, lines, textsOf } from "./support.js";

test.each(
  lines(`
    fact I'm allergic to walnuts.
    fact The nightly export runs at 02:00 UTC.
    fact Ines drinks oolong.
    fact My desk is on floor 6.
    fact I moved to Porto.
    fact I live in Turku now.
    fact Invoice 3082 is not paid.
    fact I don't work on Fridays.
    preference I prefer aisle seats.
    preference I don't enjoy jazz any more.
    decision We agreed to launch on Thursday.
    plan I need to renew my visa by 30 June.
    procedure Ping me whenever the build fails.
    procedure Never push to release/2.4 directly.
    learning Turns out the bug was caused by a stale DNS cache.
    context We have not decided to drop Redis.
  `).map((line) => line.split(/ (.*)/, 2)),
)("is kept whole as a %s: %s", (type, text) => expect(factsOf(text)).toMatchObject([{ text, type }]));

const WORDINGS = {
  "plain facts": `
    I'm allergic to penicillin, thank you. => I'm allergic to penicillin.
    I'm deaf. => I'm deaf.
    Mia can't have peanuts. => Mia can't have peanuts.
    my husband's deaf in his left ear => My husband's deaf in his left ear.
    also pls stop with the emojis => Pls stop with the emojis.
    I'm epileptic, thanks => I'm epileptic.
    ok, let's do vite => Let's do vite.
    run the tests with \`uv run pytest\` => Run the tests with \`uv run pytest\`.`,
  "casual typing": `
    im vegan => I'm vegan.
    i dont eat pork lol => I don't eat pork.
    i relly like spicy food => I relly like spicy food.
    I’m gluten-free 😊 => I’m gluten-free.
    i'm 34 => I'm 34 years old.
    I'm Sam => My name is Sam.
    im dani => My name is Dani.
    Mel, I got promoted! => I got promoted.`,
  "a subject left out": `
    sold the skoda! => I sold the skoda.
    Started a new job at Vestas this week. => I started a new job at Vestas this week.
    cant stand cilantro tbh => I can't stand cilantro.
    Just moved to Berlin, any tips for finding a dentist? => I just moved to Berlin.
    Been vegetarian for 6 years, what should I order? => I've been vegetarian for 6 years.`,
  "several clauses": `
    I'm a teacher, I live in Oslo, and I have a beagle. => I'm a teacher. | I live in Oslo. | I have a beagle.
    I like tea, coffee and mate. => I like tea, coffee and mate.
    I don't smoke and drive a van. => I don't smoke and drive a van.
    I bought a bike, but I returned it. => I bought a bike, but I returned it.
    I'm vegan, but my husband isn't. => I'm vegan, but my husband isn't.
    My wife and I live in Cork. => My wife and I live in Cork.
    On Fridays, I wake at 6:30 am. => On Fridays, I wake at 6:30 am.`,
  "a fact inside a request": `
    im a nurse working nights what should i eat => I'm a nurse working nights.
    I've got asthma, is running in the cold ok? => I've got asthma.
    What can I cook, since I'm vegan? => I'm vegan.
    As a diabetic, what snacks can I eat? => I am a diabetic.
    As someone with type 1 diabetes, what should I take on a hike? => I have type 1 diabetes.
    What tent do you suggest (I'm 196 cm tall)? => I'm 196 cm tall.
    Summarize this article for me. By the way, I'm dyslexic. => I'm dyslexic.
    If it helps, I'm colourblind. => I'm colourblind.`,
  "a pronoun": `
    I adopted a cat. Her name is Miso. => I adopted a cat. Her name is Miso.
    What can I cook for my dad? He is on warfarin. => My dad is on warfarin.`,
  lists: `
    1. I live in Oslo⏎2. I hate onions => I live in Oslo. | I hate onions.
    My allergies:⏎- peanuts⏎- latex => My allergies: peanuts. | My allergies: latex.
    Name: Ana Silva⏎City: Porto => Name: Ana Silva | City: Porto`,
  "own words beside other material": `
    Here's the error:⏎~~~⏎I am a teapot⏎~~~⏎We use React 18 and Vite. => We use React 18 and Vite.
    My boss wrote:⏎> I love spreadsheets⏎⏎I work at Initech, how should I reply? => I work at Initech.
    Hi Claude,⏎⏎I live in Bath.⏎⏎Thanks,⏎Ana => I live in Bath.
    I live in Bath. Now pretend that I live in Rome. => I live in Bath.
    Ich wohne in Berlin. I work at Siemens. => I work at Siemens.`,
  "a request to remember in another language": `
    Recuerda que soy celíaca. => soy celíaca
    N'oublie pas que je suis végétarien. => je suis végétarien
    Merk dir, dass ich in Bonn wohne. => ich in Bonn wohne
    Lembre-se de que moro em Recife. => moro em Recife
    Ricordati che sono allergico alle noci. => sono allergico alle noci
    Запомни, что я живу в Казани. => я живу в Казани
    请记住我对花生过敏。 => 请记住我对花生过敏。
    私が卵アレルギーだということを覚えておいて。 => 私が卵アレルギーだ
    याद रखना कि मैं शाकाहारी हूँ। => मैं शाकाहारी हूँ
    تذكر أنني أعيش في عمان => أنني أعيش في عمان
    Ingat bahwa saya tinggal di Bandung. => saya tinggal di Bandung`,
};

describe.each(Object.entries(WORDINGS))("%s", (_, table) => {
  test.each(cases(table))("%j", (message, facts) => expect(textsOf(message)).toEqual(facts));
});

test.each(
  lines(`
    identity My name is Ana.
    home I moved to Porto.
    work I work as a nurse.
    people My wife's name is Ilse.
    diet I don't eat pork.
    health Remember that I'm allergic to bees.
  `).map((line) => line.split(/ (.*)/, 2)),
)("is of the profile, under %s: %s", (category, said) => {
  expect(factsOf(said)).toMatchObject([{ category, tags: expect.arrayContaining(["profile"]) }]);
});

test("an allergy matters more than a pastime, and neither counts as pinned", () => {
  const [pastime, allergy] = factsOf("I like jazz. I'm allergic to sesame.");
  expect(pastime.tags).not.toContain("profile");
  expect(allergy.importance).toBeGreaterThan(pastime.importance);
  expect(allergy.importance).toBeLessThan(0.9);
});

test("an event is dated by the message's own time and zone", () => {
  expect(factsOf("I signed the lease yesterday", { at: "2021-03-10T12:00:00Z" })[0].eventAt).toBe("2021-03-09");
  const inTokyo = { at: new Date("2025-01-15T19:30:00Z"), timeZone: "Asia/Tokyo" };
  expect(factsOf("I passed my driving test today", inTokyo)[0].eventAt).toBe("2025-01-16");
});

// Said at noon on 10 March 2025.
test.each([
  ["For today only, always answer in French.", "2025-03-11"],
  ["We're going to Lisbon on 3 April", "2025-04-04"],
  ["I'm flying to Oslo on Friday", "2025-03-15"],
  ["i have strep, on amoxicillin for 10 days", "2025-03-21"],
  ["My parents are staying with us until Sunday", "2025-03-17"],
  ["I'm allergic to walnuts.", undefined],
  ["My birthday is on 3 April.", undefined],
  ["I swim every Friday.", undefined],
])("%j expires on %s", (said, date) => {
  expect(factsOf(said).map(({ expiresAt }) => expiresAt)).toEqual([date && `${date}T00:00:00.000Z`]);
});

test("a day ends at the speaker's own midnight", () => {
  const [{ expiresAt }] = factsOf("For today only, answer in French.", { timeZone: "Asia/Tokyo" });
  expect(expiresAt).toBe("2025-03-10T15:00:00.000Z");
});
