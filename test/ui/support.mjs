import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const COMMAND = fileURLToPath(new URL("node_modules/recallkit/dist/cli.js", import.meta.url));
const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const OFFLINE = ["gpu", "quic", "background-networking", "component-update", "sync"].map((name) => `--disable-${name}`);

export function launch() {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? paths.find(existsSync);
  assert.ok(executablePath, "Put chromium on PATH, or name its file in CHROMIUM.");
  return chromium.launch({ executablePath, args: OFFLINE });
}

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "recallkit-ui-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

const inHome = (home, env) => ({ cwd: home, env: { HOME: home, USERPROFILE: home, TZ: "UTC", ...env } });

export const command = (home, ...args) => execFileSync(process.execPath, [COMMAND, ...args], inHome(home));

/** Runs `recallkit ui` with `home` as its home folder, until it has printed its address. */
export async function startUi(home, args, env = {}) {
  const child = spawn(process.execPath, [COMMAND, "ui", ...args], inHome(home, env));
  let errors = "";
  child.stderr.on("data", (text) => (errors += text));
  const ended = once(child, "close");
  const [line] = await Promise.race([once(child.stdout, "data"), ended]);
  const url = /http:[^\s"]+/.exec(line)?.[0];
  assert.ok(url, errors);
  return { url, stop: () => child.kill("SIGINT") && ended.then(([status]) => status) };
}

/** A page in a browser profile of its own. The test fails on a script error, a blocked load, or a call elsewhere. */
export async function openPage(t, browser, url, options = {}) {
  const context = await browser.newContext({ locale: "en-GB", timezoneId: "UTC", ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security|Trusted/i.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => new URL(request.url()).origin !== new URL(url).origin && faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

export const sees = (within, text) => within.getByText(text).first().waitFor();
export const press = (within, name) => within.getByRole("button", { name, exact: true }).first().click();
export const follow = (within, name) => within.getByRole("link", { name }).first().click();
export const card = (page, name) => page.locator("section", { has: page.getByRole("heading", { name, exact: true }) });
export const row = (page, text) => page.locator(".rows .row", { hasText: text });
