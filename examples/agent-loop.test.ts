import { createMemory, inMemoryStore } from "recallkit";
import { expect, test } from "vitest";
import { openSession } from "./agent-loop.js";

/** Gives these replies in turn, then "Noted.", and keeps each prompt. */
function scripted(...replies) {
  const prompts = [];
  const model = async (prompt) => {
    prompts.push(structuredClone(prompt));
    return replies.shift() ?? { text: "Noted." };
  };
  return { model, prompts };
}

const newScope = () => createMemory({ store: inMemoryStore(), background: false }).scope("ana");

test("a later session knows what an earlier one was told, and has its tool results enriched", async () => {
  const ana = newScope();
  const monday = await openSession(ana, "monday", scripted().model);
  await monday.say("I'm allergic to walnuts. Could you find me a cake recipe for the office party?");
  expect((await monday.end()).status).toBe("created");

  const { model, prompts } = scripted({ tool: "read_file", args: { path: "src/tax.ts" } });
  const tuesday = await openSession(ana, "tuesday", model, { read_file: async () => "// rates\n".repeat(40) });
  await ana.remember("src/tax.ts rounds half to even.");
  await tuesday.say("Open the file with the rates.");
  expect(prompts[1][0].content).toContain("I'm allergic to walnuts.");
  expect(prompts[1].at(-1)).toMatchObject({ role: "tool", content: expect.stringContaining("rounds half to even") });
});

test("the earlier prompt stays byte-identical while facts are saved and recalled", async () => {
  const ana = newScope();
  await ana.remember("I'm vegan.");
  const { model, prompts } = scripted();
  const session = await openSession(ana, "t", model);
  await session.say("Plan a dinner for me.");
  await ana.remember("Deploys go out on Thursdays.", { pinned: true });
  await session.say("When do deploys go out?");
  await session.say("Is it going to rain?");
  for (const turn of [1, 2]) expect(prompts[turn].slice(0, prompts[turn - 1].length)).toEqual(prompts[turn - 1]);
  expect(prompts[1].at(-1).content).toContain("Deploys go out on Thursdays.");
});
