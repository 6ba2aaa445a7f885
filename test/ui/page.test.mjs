// `recallkit ui` in Chromium, on a file that this process also has open, as an agent would.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import axe from "axe-core";
import { createMemory } from "recallkit";
import { receiptLog } from "recallkit/receipts";
import { sqliteStore } from "recallkit/sqlite";
import { fillChats, fillDispute, fillSession } from "./sample.mjs";
import { card, follow, launch, openPage, press, row, scratch, sees, startUi } from "./support.mjs";

const home = scratch();
const [db, log] = [join(home, "memory.db"), join(home, "receipts.jsonl")];
const memory = createMemory({ store: sqliteStore(db), background: false }).on(
  "recall",
  receiptLog(log, { includeText: true }),
);
const PATIENT = { timeoutMs: 60_000 };
const ana = memory.scope("ana");
await fillChats(ana);
await fillDispute(ana);
await fillSession(memory.scope("billing"));
const browser = await launch();
const server = await startUi(home, ["--no-open", "--db", db, "--receipts", log]);
after(() => Promise.all([browser.close(), server.stop(), memory.close()]));

const addressOf = (view, params) => `${server.url.replace("#/?", `#/${view}?`)}&${new URLSearchParams(params)}`;
const visit = (t, view, params, options) => openPage(t, browser, addressOf(view, params), options);
const texts = async (scope, kind = "memory") =>
  (await scope.list({ kinds: [kind], limit: 1000 })).items.map(({ text }) => text);

test("shows the profile as the agent gets it, and keeps a search through a reload", async (t) => {
  const page = await visit(t, "", { scope: "ana" });
  assert.equal(await page.locator(".block").textContent(), (await ana.bootstrap(PATIENT)).text);
  await sees(card(page, "Health"), "allergic to walnuts");
  assert.doesNotMatch(page.url(), /token/);

  await page.getByLabel("Search memories").fill("waln");
  await sees(card(page, "Best matches"), "walnuts");
  await page.getByLabel("Search memories").fill("beagle");
  await sees(card(page, "Best matches"), "Biscuit");
  await page.reload();
  await sees(card(page, "In conversations and documents"), "Biscuit");
  await page.getByLabel("Show").selectOption("pinned");
  await follow(page, "clear the search and filters");
  await page.getByLabel("Subject").selectOption("home");
  await sees(card(page, "Home"), "Porto");
  assert.equal(await row(page, "I live in Lisbon").count(), 0);
  await page.getByLabel("Show").selectOption("all");
  await sees(row(page, "I live in Lisbon"), "Replaced");
});

test("adds, edits, pins and forgets by keyboard alone, in a new scope", async (t) => {
  const page = await visit(t, "", { scope: "ana" });
  const { keyboard } = page;
  async function reach(name) {
    const target = page.getByRole("button", { name }).first();
    await target.waitFor();
    for (let tabs = 0; !(await target.evaluate((button) => button === document.activeElement)); tabs++) {
      assert.ok(tabs < 40, `Tab does not reach ${name}`);
      await keyboard.press("Tab");
    }
    await keyboard.press("Enter");
  }
  async function enter(text) {
    await page.locator("textarea:focus, input:focus").waitFor();
    await keyboard.press("ControlOrMeta+a");
    await keyboard.type(text);
    await keyboard.press("Enter");
  }
  const own = memory.scope("keys & more/1");
  await reach(/^Scope/);
  await enter(own.name);
  await sees(page, "No memories yet");
  await reach("Add a memory");
  await enter("I play the oboe.");
  await reach("Edit");
  await enter("I play the bassoon.");
  await sees(page.locator(".block"), "bassoon");
  await reach("Pin");
  await sees(page, "Pinned.");
  assert.deepEqual(
    (await own.list()).items.map(({ text, pinned }) => [text, pinned]),
    [["I play the bassoon.", true]],
  );
  await reach("Forget");
  await sees(page.getByRole("dialog"), "oboe");
  await keyboard.press("Escape");
  await page.locator("[aria-label=Forget]:focus").waitFor();
  await keyboard.press("Enter");
  await sees(page.getByRole("dialog"), "oboe");
  await keyboard.press("Tab");
  await keyboard.press("Enter");
  await sees(page, "No memories yet");
  assert.deepEqual((await own.list({ includeSuperseded: true })).items, []);
});

test("files a memory under another subject, whatever its type", async (t) => {
  const scope = memory.scope("misfiled");
  await scope.remember("We are in Otley now.", { type: "event" });
  const page = await visit(t, "", { scope: scope.name });
  await press(card(page, "Events"), "Edit");
  await page.getByLabel("File under").selectOption("home");
  await press(page, "Save");
  await sees(card(page, "Home"), "Otley");
  assert.match((await scope.bootstrap(PATIENT)).text, /## Home.*\n- .*Otley/);
});

test("shows what forgetting will cut before it cuts it", async (t) => {
  const scope = memory.scope("forgetful");
  await scope.observe({ threadId: "t", messages: [{ role: "user", text: "Nice weather. I'm allergic to walnuts." }] });
  const page = await visit(t, "", { scope: scope.name });
  await press(row(page, "walnuts"), "Forget");
  const dialog = page.getByRole("dialog");
  assert.equal(
    await dialog.locator("li", { hasText: "Nice weather" }).locator("del").textContent(),
    "I'm allergic to walnuts.",
  );
  assert.equal((await texts(scope)).length, 1);
  await press(dialog, "Forget");
  await sees(page, "No memories yet");
  assert.deepEqual(await texts(scope, "message"), ["Nice weather."]);
});

test("follows a memory to its versions and its sentence, and comes back to the same place", async (t) => {
  const page = await visit(t, "", { scope: "ana" });
  await follow(card(page, "Home"), "moved to Porto");
  await sees(card(page, "Versions"), "I live in Lisbon");
  await follow(page, "See it in the conversation");
  await sees(page, "Start with the kitchen");
  assert.equal(await page.locator(".found mark").textContent(), "We moved to Porto last week.");
  await page.goBack();
  await page.goBack();
  await page.waitForFunction(() => document.querySelector(".card.home") && scrollY > 0);
});

test("settles a dispute with one click, and sees what the agent stores meanwhile", async (t) => {
  const scope = memory.scope("torn");
  await fillDispute(scope);
  const page = await visit(t, "", { scope: scope.name });
  await press(card(page, "Which is right?"), "This is right");
  await card(page, "Which is right?").waitFor({ state: "detached" });
  assert.deepEqual(await texts(scope), ["My dentist is Dr Sousa."]);
  await scope.remember("I keep bees.");
  await sees(page.locator(".block"), "I keep bees.");
});

test("explains a trial and a real recall, and logs only the real one", async (t) => {
  const prompt = "Where does my sister Marta live?";
  const { text, receipt } = await ana.recall(prompt, PATIENT);
  const logged = readFileSync(log, "utf8");
  const page = await visit(t, "recall", { scope: "ana" });
  await page.getByLabel("Prompt").fill(prompt);
  await press(page, "Recall");
  assert.equal(await page.locator(".block").textContent(), text);
  await sees(page, `${receipt.tokens} of 1,500 tokens`);
  const why = card(page, "Why");
  assert.equal(await why.locator(".candidate").count(), receipt.chosen.length + receipt.cut.length);
  assert.equal(await why.locator(".cut .badge").count(), receipt.cut.length);
  const [bar, fill, floor] = await Promise.all(
    [".bar", ".fill", ".floor"].map((part) => why.locator(part).first().boundingBox()),
  );
  assert.ok(Math.abs(fill.width / bar.width - Math.max(...receipt.chosen.map(({ score }) => score))) < 0.02);
  assert.ok(Math.abs((floor.x - bar.x) / bar.width - receipt.minScore) < 0.02);
  assert.ok((await why.locator(".fill [class^=signal]").count()) > 0);

  const recent = card(page, "Recent recalls");
  await recent.getByText(prompt).click();
  await sees(recent.locator(".candidate"), "Utrecht");
  assert.equal(readFileSync(log, "utf8"), logged);
});

test("has a timeline with plans, handovers and actions, and a picture of names", async (t) => {
  const page = await visit(t, "timeline", { scope: "billing" });
  await page.getByText("Invoice rounding").click();
  await sees(page.locator(".pairs"), "Round credit notes too");
  await sees(page.locator(".actions li", { hasText: "expected 1999" }), "Failed");

  await page.goto(addressOf("timeline", { scope: "ana" }));
  await sees(card(page, "Coming up"), "flying to Utrecht");
  assert.doesNotMatch(await card(page, "Coming up").textContent(), /moved/);
  await follow(page, "Connections");
  await page
    .getByRole("link", { name: /^Marta, in/ })
    .locator("text")
    .click();
  await sees(card(page, "Marta"), "lives in Utrecht");
  assert.ok((await page.locator(".graph path.lit:not(.loose)").count()) >= 1);
});

test("pages through a long timeline in order, with each entry once", async (t) => {
  const scope = memory.scope("long");
  for (let step = 0; step < 180; step++) {
    const [name, at] = [`Step ${step}`, new Date(Date.UTC(2024, 0, 1, step))];
    const messages = [{ role: "user", text: "Hello", at }];
    if (step % 3 === 0) await scope.observe({ threadId: name, title: name, messages });
    else await scope.remember(name, { at, claims: [{ attribute: name, value: "taken" }] });
  }
  const page = await visit(t, "timeline", { scope: scope.name });
  const lines = page.locator(".day .text");
  await lines.first().waitFor();
  for (let shown = await lines.count(); await page.getByText("Show more").count(); shown = await lines.count()) {
    await press(page, "Show more");
    await lines.nth(shown).waitFor();
  }
  assert.deepEqual(
    await lines.allTextContents(),
    Array.from({ length: 180 }, (_, index) => `Step ${179 - index}`),
  );
});

test("imports a file with its problems, and exports what imports again", async (t) => {
  const file = join(home, "chat.jsonl");
  writeFileSync(file, '{"role":"user","content":"I play the cello."}\n{broken\n');
  const page = await visit(t, "transfer", { scope: "moved" });
  await page.locator("[type=file]").setInputFiles(file);
  await sees(page, "Added 1 message");
  await sees(page.locator(".problems"), "Line 2");

  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save JSONL")]);
  await download.saveAs(join(home, download.suggestedFilename()));
  await page.goto(addressOf("transfer", { scope: "copy" }));
  await sees(page.locator(".scope"), "copy");
  await page.locator("[type=file]").setInputFiles(join(home, "moved.jsonl"));
  await sees(page, /Added \d+ records/);
  assert.deepEqual(await texts(memory.scope("copy"), "message"), ["I play the cello."]);
});

test("shows markup in stored text as text, and has the browser refuse it as anything else", async (t) => {
  const markup = '<img src="x" onerror="document.title=1"><u>Bold</u>';
  const scope = memory.scope(markup);
  const messages = [{ role: "user", speaker: markup, text: `My cat is called ${markup}.` }];
  await scope.observe({ threadId: markup, title: markup, messages });
  const { memory: saved } = await scope.remember(`I like \`${markup}\`.`, { tags: ["<u>"], metadata: { markup } });
  const page = await visit(t, "", { scope: markup });
  const views = {
    "": {},
    memory: { id: saved.id },
    conversation: { id: markup },
    timeline: {},
    connections: { name: markup },
    recall: { prompt: "What is my cat called?" },
  };
  for (const [view, params] of Object.entries(views)) {
    await page.goto(addressOf(view, { scope: markup, ...params }));
    await page.reload();
    await sees(page.locator("main .text"), markup);
    assert.equal(await page.locator("u, img:not(.brand img)").count(), 0, view);
  }
  page.removeAllListeners("console");
  await assert.rejects(
    page.evaluate(() => (document.body.innerHTML = "<u></u>")),
    /TrustedHTML/,
  );
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
]) {
  test(`passes axe and fits the screen in ${colorScheme} at ${width} pixels`, async (t) => {
    const [{ id }] = await ana.search("moved to Porto", { kinds: ["memory"] });
    const views = [
      ["", {}, ".dispute"],
      ["memory", { id }, ".rail"],
      ["recall", { prompt: "Where does Marta live?" }, ".candidate"],
      ["timeline", {}, ".day"],
      ["connections", { name: "Marta" }, ".row"],
      ["conversation", { scope: "billing", id: "rounding" }, ".actions"],
      ["transfer", {}, ".drop"],
    ];
    const page = await visit(t, "", { scope: "ana" }, { colorScheme, viewport: { width, height: 800 } });
    await page.evaluate(axe.source);
    for (const [view, params, part] of views) {
      await page.goto(addressOf(view, { scope: "ana", ...params }));
      await page.waitForFunction((part) => document.querySelector(part) && !document.querySelector(".loading"), part);
      const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${view}: ${id} at ${nodes[0].html}`),
        [],
      );
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${view} overflows`);
    }
  });
}
