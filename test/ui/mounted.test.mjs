// Who gets in: the command's token, and a host's keys.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { card, command, follow, launch, openPage, press, row, scratch, sees, startUi } from "./support.mjs";

const require = createRequire(import.meta.url);
const browser = await launch();
after(() => browser.close());

test("the command opens a browser on loopback, wants its token, and the page says when it has stopped", async (t) => {
  const home = scratch();
  for (const opener of ["xdg-open", "open"])
    writeFileSync(join(home, opener), '#!/bin/sh\nprintf %s "$1" > "$HOME/url" && : > "$HOME/opened"', { mode: 0o755 });
  const server = await startUi(home, ["--scope", "ben"], { PATH: home });
  t.after(server.stop);
  assert.match(server.url, /^http:\/\/127\.0\.0\.1:\d+\/ui\/#\/\?scope=ben&token=[\w-]{32}$/);
  for (let tries = 0; tries < 300 && !existsSync(join(home, "opened")); tries++) await setTimeout(100);
  assert.equal(readFileSync(join(home, "url"), "utf8"), server.url);

  const page = await openPage(t, browser, new URL(server.url).origin);
  await sees(page, "This memory is locked");
  await page.goto(server.url);
  await press(page, "Add a memory");
  await page.getByLabel("New memory").fill("I keep bees.");
  assert.equal(await server.stop(), 0);
  await press(page, "Save");
  await sees(page.locator(".editor").getByRole("alert"), "The server does not answer");
  assert.equal(await page.getByLabel("New memory").inputValue(), "I keep bees.");
  await follow(page, "Timeline");
  await sees(page, "Try again");
});

test("a project opens with the person's own scope, and with the log that the settings name", async (t) => {
  const home = scratch();
  command(home, "config", "set", "receiptLog.path", "receipts.jsonl");
  command(home, "remember", "I'm allergic to walnuts.");
  command(home, "recall", "--project", "What am I allergic to?");
  const server = await startUi(home, ["--project", "--no-open"]);
  t.after(server.stop);
  const page = await openPage(t, browser, server.url);
  await sees(page.locator(".scope"), "(project)");
  await sees(page.locator(".block"), "walnuts");
  await follow(page, "Recall");
  await card(page, "Recent recalls").getByText("A prompt").click();
  await sees(page.locator(".candidate"), "walnuts");
});

test("a CommonJS host mounts the page under a path, and a key sees only its scopes", async (t) => {
  const { createMemory, inMemoryStore } = require("recallkit");
  const memory = createMemory({ store: inMemoryStore(), background: false });
  for (const name of ["ana", "ben", "team"]) await memory.scope(name).remember(`The locker of ${name} is upstairs.`);
  const handler = require("recallkit/http").createHandler(memory, {
    basePath: "/memory",
    keys: [{ key: "key-of-ana", scopes: ["ana"], alsoRead: ["team"] }],
    ui: require("recallkit/ui").ui(),
  });
  const server = createServer(async (incoming, outgoing) => {
    const { method, headers, url } = incoming;
    const body = method === "GET" ? undefined : incoming;
    const response = await handler(
      new Request(`http://${headers.host}${url}`, { method, headers, body, duplex: "half" }),
    );
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(await response.text());
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());

  const page = await openPage(t, browser, `http://127.0.0.1:${server.address().port}/memory/ui`);
  await page.getByLabel("Key").fill("mistyped");
  await press(page, "Open");
  await sees(page, "was not accepted");
  await page.getByLabel("Key").fill("key-of-ana");
  await press(page, "Open");
  await sees(row(page, "locker of team"), "Shared from team");
  assert.equal(await row(page, "locker of team").getByRole("button").count(), 0);
  await press(row(page, "locker of ana"), "Pin");
  await sees(page, "Pinned.");

  await page.getByRole("button", { name: /^Scope/ }).click();
  await sees(page.locator(".choices"), "ana");
  assert.deepEqual(await page.locator(".choices a").allTextContents(), ["ana"]);
  await page.getByLabel("Find a scope").fill("ben");
  await page.keyboard.press("Enter");
  await sees(page, 'This key may not use the scope "ben"');
  await press(page, "Sign out");
  await sees(page, "This memory is locked");
});
