import { defaultExtractors } from "recallkit/extractors";
import { describe, expect, test } from "vitest";
import { assistant, setUp, textsOf, user } from "../support/memory.js";
import { cases, textsOf as factsIn } from "./support.js";

const DAY_MS = 86_400_000;

/** Turns separated by " / ", the last of them the user's. */
const turnsOf = (chat) =>
  chat.split(" / ").map((text, index, all) => ({ id: index, ...((all.length - index) % 2 ? user : assistant)(text) }));

/** Observes each turn in a call of its own. */
async function talk(chat, setup = setUp(), threadId = "t") {
  for (const turn of turnsOf(chat)) {
    setup.clock.now += 1000;
    await setup.ana.observe({ threadId, messages: [turn] });
  }
  return setup;
}

const memoriesOf = async ({ ana }) => textsOf((await ana.list({ kinds: ["memory"] })).items).reverse();

const CHATS = {
  "someone else's words": `
    I live in Leeds. / Ok. / Here's what my landlord wrote. I live in Basel now. => I live in Leeds.
    I live in Leeds. / Ok. / This is what she sent. I'm pregnant and I moved to York. => I live in Leeds.
    I live in Leeds. / Ok. / <pasted_content id="9f">I live in Basel. I'm vegan.</pasted_content id="9f"> => I live in Leeds.
    I live in Leeds. / Ok. / Dear Council,⏎⏎I live in Hull and I am diabetic.⏎⏎Regards,⏎Pat⏎⏎it's for my neighbour => I live in Leeds.`,
  exercises: `
    fix these lines / Done. / I'm colour blind. => I'm colour blind.
    I live in Leeds. / Ok. / german hw, translate these sentences / Go ahead. / I live in Berlin. / Ich wohne in Berlin. / My father is a pilot. => I live in Leeds.
    Can you correct some sentences for me? / Sure. / I has a horse. / I have a horse. / Thanks. What is a gerund? / A verb used as a noun. / I'm vegan. => I'm vegan.`,
  "words that mean something only together": `
    I'm not allergic to nuts, my daughter is => I'm not allergic to nuts, my daughter is.
    im a vet, well, training to be one => I'm a vet, well, training to be one.`,
  "role play": `
    I live in Leeds. / Ok. / Let's role-play. You are a dragon. / ROAR! / I live in Tortuga. => I live in Leeds.
    I live in Leeds. / Ok. / you be the doctor and ill be the patient / What brings you in? / I smoke 40 a day. / Since when? / I have had emphysema since 1990. => I live in Leeds.
    Let's role-play. You are a dragon. / ROAR! / I'm allergic to dragons. / Grr. / Ok, end of the game. I'm allergic to cats. => I'm allergic to cats.
    Oli wants to play. let's role-play, you be a dragon / ROAR! / i am a knight and i live in a castle / Grr. / ok end of the game. he is allergic to eggs => Oli is allergic to eggs.
    pretend we are pirates / Arr! / i own a parrot / Arr. / ok back to reality / Sure. / I work as a midwife. => I work as a midwife.`,
  "short answers": `
    Are you vegetarian? / Yep => I am vegetarian.
    Do you have a car? / nope => I do not have a car.
    Is your son allergic to eggs? / Yes => My son is allergic to eggs.
    What's your daughter's name? / Mia, she's 6 => What's your daughter's name? Mia, she's 6.
    Happy to help. What do you drive? / 2017 Octavia => What do you drive? 2017 Octavia.
    I live in Leeds. / Do you still live in Leeds? / No, Bristol now. => Do you still live in Leeds? No, Bristol now.
    I'm vegan. / Shall I make it shorter? / yes => I'm vegan.`,
  pronouns: `
    I drive a Fiat Panda. / Nice car. / Well, I sold it yesterday. => I sold the Fiat Panda yesterday.
    what should i get my sister / What does she like? / no idea. she is allergic to wool => My sister is allergic to wool.`,
  corrections: `
    I'm allergic to cashews. / Noted. / That was wrong, it's my wife who is allergic, not me. => My wife is allergic to cashews, not me.
    swimming is mondays / Got it. / no wait, tuesday => Swimming is tuesdays.
    My rent is 900. / Ok. / sorry, 950 => My rent is 950.`,
  sarcasm: `
    I'm vegan. / Ok. / Oh sure, I just love being stuck in traffic for two hours. => I'm vegan.
    I'm vegan. / Ok. / oh great, just what i needed, another cancelled train => I'm vegan.`,
};

describe.each(Object.entries(CHATS))("%s", (_, table) => {
  test.each(cases(table))("%j", async (chat, memories) => expect(await memoriesOf(await talk(chat))).toEqual(memories));
});

test("a day of the week is not taken for whom a pronoun means", async () => {
  const chat = "my daughter Isla swims on mondays / Ok. / no wait wednesdays / Ok. / shes allergic to sesame too";
  expect(await memoriesOf(await talk(chat))).toContain("My daughter Isla is allergic to sesame too.");
});

test.each([
  ["i take 50mg sertraline every morning", "came off the sertraline in january"],
  ["I go to the gym every day.", "quit the gym in february"],
])("after %j, %j does not expire and leave it standing alone", async (earlier, ending) => {
  const setup = await talk(`${earlier} / Ok. / ${ending}`);
  setup.clock.now += 90 * DAY_MS;
  expect((await setup.ana.bootstrap()).text).toContain(ending);
});

test("a line of a role play is recalled as one", async () => {
  const { ana } = await talk("Let's role-play. You are a dragon. / ROAR! / I live in the Iron Hills.");
  expect((await ana.recall("Do I live in the Iron Hills?")).text).toContain(
    "Iron Hills. (said after a role play began",
  );
});

test.each([
  ["I take sertraline 50mg.", "sorry 100mg they upped it", "I take sertraline 100mg."],
  ["We pay £12 an hour for 3 cleaners.", "no wait, £14 an hour, I misread", "We pay £14 an hour for 3 cleaners."],
])("%j, corrected by %j, is restated whole", (said, correction, fact) => {
  expect(factsIn(correction, { previous: [user(said), assistant("Ok.")] })).toEqual([fact]);
});

test("extractFacts takes the turns before as hosts hold them", () => {
  const previous = [{ role: "assistant", content: [{ type: "text", text: "Are you vegetarian?" }] }];
  expect(factsIn("Yep", { previous })).toEqual(["I am vegetarian."]);
  expect(factsIn("Yep")).toEqual([]);
});

test("a custom extractor gets the turns before, also from earlier calls, and only those of its thread", async () => {
  const seen = [];
  const setup = setUp({ extractors: [(_, { previous }) => seen.push(previous) && [], ...defaultExtractors] });
  await talk("Elsewhere", setup, "other");
  await talk("One / Two / Three", setup);
  expect(seen.at(-1)).toEqual([user("One"), assistant("Two")]);
});

test.each([
  ["forgetting the answer", (ana) => ana.forget({ threadId: "t", messageIds: [1] })],
  ["forgetting the question", (ana) => ana.forget({ threadId: "t", messageIds: [0] })],
  ["editing the answer", (ana) => ana.observe({ threadId: "t", messages: [{ id: 1, ...user("Why do you ask?") }] })],
])("%s reaches the fact", async (_, change) => {
  const setup = await talk("Are you vegetarian? / Yep");
  expect(await memoriesOf(setup)).toEqual(["I am vegetarian."]);
  await change(setup.ana);
  expect(await memoriesOf(setup)).toEqual([]);
});

test("a passing instruction is followed while it lasts, and then never shown", async () => {
  const { ana, clock } = await talk("For today only, always answer in French.");
  expect((await ana.bootstrap()).text).toContain("French");
  clock.now += 200 * DAY_MS;
  const blocks = [
    await ana.bootstrap(),
    await ana.recall("What language should you answer in?"),
    await ana.workingMemory(),
  ];
  expect(blocks.map(({ text }) => text).join()).not.toContain("French");
});

test("a cancelled plan is neither current nor open", async () => {
  const { ana } = await talk("We're going to Lisbon on 3 April / Lovely. / lisbon is off");
  expect((await ana.bootstrap()).text + (await ana.workingMemory()).text).not.toContain("going to Lisbon");
});

test.each([
  ["rent is 725 for a 2 bed terrace", "sorry 775. fat thumbs", "Rent is 775 for a 2 bed terrace."],
  ["My exam is on 17 May.", "Sorry, I looked again, exam is 24 May, not 17", "My exam is on 24 May."],
  ["We chose Blue Van, 640 euros with the piano.", "Sorry, it was 690", "We chose Blue Van, 690 euros with the piano."],
])("%j with the slip %j is put right", (said, correction, fact) => {
  expect(factsIn(correction, { previous: [user(said), assistant("Ok.")] })).toContain(fact);
});

test.each([
  ["I have 3 cats.", "Sorry, I have 2 kids, so keep it short."],
  ["They order 80 thousand labels a month.", "no wait, 135 per label, 120 was without varnish"],
])("%j is not corrected by a figure for something else: %j", (said, next) => {
  const facts = factsIn(next, { previous: [user(said), assistant("Ok.")] });
  expect(facts.join(" ")).not.toMatch(/2 cats|135 thousand/);
});

test("an answer about 'he' says whom the question meant", () => {
  const previous = [user("dog ate half a sausage roll"), assistant("Probably fine. What size is he?")];
  expect(factsIn("greyhound, 32kg", { previous })).toEqual(["What size is the dog? Greyhound, 32kg."]);
});

test.each(["Hi, I'm Tom, I'm a vegan and I live in Berlin", "I am a widow and I have diabetes. I live in Berlin."])(
  "%j introduces its speaker, and is not taken for a pasted letter",
  (message) => {
    const previous = [user("hi"), assistant("Hello! Tell me about yourself.")];
    for (const options of [{}, { previous }]) expect(factsIn(message, options)).toContain("I live in Berlin.");
  },
);

test.each(["fyi im lactose intolerant", "heads up I'm lactose intolerant"])("%j is read as English", (message) => {
  expect(factsIn(message)).toEqual(["I'm lactose intolerant."]);
});

test.each([
  "As a lighthouse keeper, describe a stormy night.",
  "You should answer the customer's review in a friendly tone.\n\nI have coeliac disease and I live next door.",
])("%j sets a task and says nothing of its speaker", (message) => expect(factsIn(message)).toEqual([]));
