import { describe, expect, test } from "vitest";
import * as chatter from "../../src/extractors/english/facts/chatter.js";
import { mayState } from "../../src/extractors/english/facts/cues.js";
import { OTHER_RULES, SELF_RULES } from "../../src/extractors/english/facts/rules/index.js";
import * as instructions from "../../src/extractors/english/facts/rules/instructions.js";
import * as vetoes from "../../src/extractors/english/facts/vetoes.js";
import { parseClause } from "../../src/extractors/english/parse.js";
import { PLAIN } from "./support.js";

/** For each rule: clauses that it accepts, then near misses that it does not. */
const CLAUSES = {
  decision: [
    "We decided to use Postgres; We decided to charge $25 a month; We're sticking with MySQL",
    "We have not decided to drop Redis; We decided to grab lunch",
  ],
  openQuestion: ["We have not decided to drop Redis", "We decided to drop Redis; I haven't decided yet"],
  commitment: ["We launch on Thursday; We'll go live on 3 June", "We deploy on Fridays; We launched on Thursday"],
  lesson: ["The root cause was a missing index; I learned that Stripe retries webhooks", "I learned a lot"],
  preference: [
    "I don't enjoy jazz any more; I can't stand open offices; I'm an Arsenal fan",
    "I love how that looks; I liked the film",
  ],
  identity: ["I'm vegan; I am a nurse; I'm from Turku; I'm off on Mondays", "I'm tired; I'm on my way; I'm a bit lost"],
  possession: [
    "I have two sons; We've got a cabin in Lapland",
    "I have a question; I have a headache; I have to leave",
  ],
  skill: ["I know Python; I can't swim; I know how to sail", "I know Paris is big; I can't find the file"],
  ambition: ["I want to become a vet; I'm trying to quit smoking", "I want a poem; I'm trying to center a div"],
  plan: [
    "I'm flying to Oslo on Friday; We're moving to Leeds; I start my new job on Monday",
    "I'm going to bed; I'll check the logs later",
  ],
  ongoing: [
    "I'm learning Korean; I've been swimming twice a week; I'm no longer taking metformin",
    "I'm eating lunch; I've been thinking about options",
  ],
  newDiet: ["I've gone vegan; We went vegetarian", "I might go vegan; I went home"],
  newValue: [
    "We bumped the pool size to 25; I changed my email to a@new.org; The log level is set to warn; Rent went up to 950 euros",
    "I changed the width to 300; The sun went down to rest; We will raise the limit to 9",
  ],
  relocation: ["Tom moved to York", "Tom moved to the sofa; Tom might move to York"],
  lifeChange: ["I moved to Porto; I quit smoking; I was born in 1987", "I left my keys at home; I bought a Kindle"],
  event: [
    "I signed the lease yesterday; I passed my driving test; I used to row",
    "I just woke up; Then I went for a coffee with my mum",
  ],
  habit: ["I live in Ghent; I don't drive; I see my therapist every Tuesday", "I get it now; I need a function"],
  requirement: ["I need wheelchair access; I need 120 points to reach gold", "I need help; I need 5 ideas for a name"],
  progress: ["I'm down 4 kilos since June; I'm in my second year at Aalto", "I'm down for pizza; I'm in my room"],
  occasion: ["This is my third trip to Malta", "This is my first question about Rust"],
  dealing: [
    "It took me five hours to paint the fence; Ines gave me a wok",
    "It took me a while; The film gave me chills",
  ],
  connection: ["The new flat is 15 minutes from my office", "The flat is far from my office"],
  intention: ["I'm thinking of selling my Vespa", "I'm thinking of making soup"],
  digression: ["I'm still waiting for my Trek to be repaired", "I was wondering about my Trek"],
  proposal: ["Let's launch on Thursday; Let's go with Postgres", "Let's try again; Let's talk on Monday"],
  agreement: [
    "The team decided to postpone the launch",
    "The team has not decided on a name; The king decided to invade France",
  ],
  favourite: ["My favourite tea is oolong; Blue is my favourite colour", "My favourite part was the end"],
  sensitivity: ["Dairy gives me migraines; Horror films aren't my thing", "The answer gives me hope"],
  goal: ["My goal is to run a marathon", "My guess is a stale cache"],
  diagnosis: ["My doctor says I have asthma", "My friend says I have asthma"],
  introduction: ["This is Marta from accounting; It's my birthday tomorrow", "This is far from done"],
  belonging: ["My desk is on floor 6; My son has asthma", "My question is about Docker; My head hurts"],
  happening: ["The parcel came today", "The weather was great today; The war ended in 1945"],
  schedule: [
    "The nightly export runs at 02:00 UTC; Lunch is at noon; Version 2.4 ships on 9 May",
    "The sun rises at 6am; The treaty expires in 1999",
  ],
  convention: ["PRs need two approvals; The prod database must never be dropped", "Cats need water"],
  projectDetail: [
    "Invoice 3082 is not paid; src/tax.ts rounds half to even; The default branch is main; The production region is eu-central-1",
    "The server is down; The Eiffel Tower is in Paris; Open /tmp/large and run status",
  ],
  whereabouts: ["The spare key is under the blue pot", "The cat is under the table"],
  acquaintance: [
    "Ines drinks oolong; Priya is my manager; Mark works at Shell; User moved to Bergen",
    "Cats eat mice; Shakespeare wrote Hamlet",
  ],
};

describe.each(Object.entries({ ...SELF_RULES, ...OTHER_RULES }))("the rule %s", (name, rule) => {
  const [accepted, refused] = CLAUSES[name].map((list) => list.split("; "));
  const fits = (clause) => rule.fits(parseClause(clause), { ...PLAIN, digresses: name === "digression" });

  test.each(accepted)("accepts %j, which is not skipped before tagging", (clause) => {
    expect(fits(clause)).toBe(true);
    expect(mayState(clause, true)).toBe(true);
  });
  test.each(refused)("refuses %j", (clause) => expect(fits(clause)).toBe(false));
});

const VETOED = {
  hedged: ["I'm probably allergic to cats", "I'm allergic to cats"],
  hypothetical: ["I'll buy a boat in May if I win", "I'll buy a boat in May"],
  unanchored: ["I never finished the game", "I finished the game yesterday"],
  rambling: ["I love pizzaaa", "I love pizza"],
  garbled: ["I don't have parents they are away", "I have parents who are away"],
  aboutConversation: ["I like your list", "I like lists"],
  inclusiveWe: ["We make a great team", "We are a team of five"],
  smallTalk: ["I've been doing pretty well", "I've been doing yoga"],
  workInProgress: ["I have an array of objects", "I have a flat in Leeds"],
  elliptical: ["We usually go on Sundays", "We usually go to Bath on Sundays"],
  lostNegation: ["I've had any time off", "I haven't had any time off"],
  reaction: ["I loved the ending", "I loved my year in Graz"],
  dayToDay: ["I had to finish a report", "I had to sell my car"],
  sighting: ["I saw a video about owls", "I saw an owl on Monday"],
  unspecific: ["I've been trying different things", "I've been trying different kinds of rye and spelt"],
  untoldWe: ["We had a few snacks", "We had our first child"],
  misread: ["I have trying not to worry", "I have been trying not to worry"],
  quoting: ['I said "no"', 'I wrote "Tides"'],
  unfinished: ["I live in the", "I wake at 6 am"],
  notEnglish: ["I bor i Uppsala och jobbar hemifran", "I live in Uppsala"],
};

test.each(Object.entries({ ...vetoes, ...chatter }).filter(([name]) => name !== "isVetoed"))(
  "the veto %s tells two close clauses apart",
  (name, veto) => {
    expect(VETOED[name].map((clause) => veto(parseClause(clause), "event"))).toEqual([true, false]);
  },
);

const ORDERS = {
  absolute: [
    "Always answer in metric; Never push to release/2.4 directly; For reviews, always start with security",
    "Never mind; Always happy to help; Never heard of it",
  ],
  recurring: [
    "From now on, reply in French; Ping me whenever the build fails; Ask me before deleting files; If I ask for a recipe, make it vegan",
    "Reply whenever you can; Tell me when you're done",
  ],
  manner: [
    "Call me Sam; Keep your answers short; Use pnpm, not npm; I don't want you to use bullet points",
    "Call me crazy; Use a loop instead of recursion here",
  ],
  restriction: [
    "Don't schedule anything before 10am; Only use metric units; Answer in German unless I write in English",
    "Don't delete the files; Don't worry about typos",
  ],
  recipe: ["To deploy, run make release from main", "To be fair, use what you like"],
};

describe.each(Object.entries(instructions).filter(([name]) => name !== "isInstruction"))(
  "the instruction rule %s",
  (name, rule) => {
    const [accepted, refused] = ORDERS[name].map((list) => list.split("; "));
    test.each(accepted)("accepts %j", (sentence) => {
      expect(rule(sentence, PLAIN)).toBe(true);
      expect(instructions.isInstruction(sentence, PLAIN)).toBe(true);
    });
    test.each(refused)("refuses %j", (sentence) => expect(rule(sentence, PLAIN)).toBe(false));
  },
);
