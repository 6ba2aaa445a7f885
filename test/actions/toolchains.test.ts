// Model-written sessions in several languages' toolchains.
import { describe, expect, it } from "vitest";
import { assistant, user } from "../support/memory.js";
import { edited, failed, project, ran } from "./support.js";

async function after(...messages) {
  const setup = project();
  await setup.work("monday", ...messages);
  return { ...setup, ask: async (prompt) => (await setup.shop.recall(prompt)).text };
}

describe("commands", () => {
  it.each([
    ["cargo test --workspace", "cargo test -p core reversal"],
    ["dotnet test Shop.sln", "dotnet test --filter FullyQualifiedName~Orders"],
    ["./gradlew test", "./gradlew :api:test"],
    ["ctest --test-dir build", "ctest -R loader"],
  ])("prefers %s to a narrower run", async (whole, narrow) => {
    const { ask } = await after(ran(whole), ran(narrow), ran(narrow), ran(narrow));
    expect(await ask("run the tests")).toContain(`To test: \`${whole}\` (`);
  });

  it("follows each cd, and gives the command of the part that is named", async () => {
    const { ask } = await after(ran("cd services/gateway && go test -race ./... && cd ../billing && go test ./..."));
    const [gateway, billing] = [
      "`cd services/gateway && go test -race ./...`",
      "`cd services/billing && go test ./...`",
    ];
    expect(await ask("run the tests")).toContain(`${gateway} or ${billing}`);
    expect(await ask("run the billing tests")).toContain(`To test: ${billing} (`);
  });

  it.each(["API_TOKEN=%s pnpm test", 'export API_TOKEN="%s" && pnpm test', "env API_TOKEN=%s pnpm test"])(
    "names the secret variable in %s, and leaves it out",
    async (line) => {
      const { ask } = await after(ran(line.replace("%s", `ghp_${"a1B2".repeat(9)}`)));
      expect(await ask("run the tests")).toMatch(/To test: `(?:env )?pnpm test` \(with API_TOKEN set\)/);
    },
  );

  it.each([
    ["make -j8", "make: *** No targets specified and no makefile found.  Stop."],
    ["dotnet test", "Failed!  - Failed:     1, Passed:    22"],
    ["go build ./...", "refund.go:9:2: undefined: uuid"],
    ["mvn verify", "[ERROR] Failed to execute goal"],
  ])("sees through a pipe that %s failed", async (command, output) => {
    const { shop } = await after(ran(`${command} 2>&1 | tail -5`, output));
    const { text } = await shop.bootstrap();
    expect(text).toContain(`Still failing: \`${command}\``);
    expect(text).not.toContain("have worked");
  });
});

describe("errors", () => {
  it.each([
    [
      "FAILURE: Build failed with an exception.\n* What went wrong:\nExecution failed for task ':api:compileJava'.\n> %s\nBUILD FAILED in 2s",
      "Could not find com.acme:money:2.1.0.",
      "error: invalid source release: 21",
    ],
    [
      "main.cpp:(.text+0x4a): undefined reference to `%s'\ncollect2: error: ld returned 1 exit status",
      "inflate",
      "png",
    ],
    ['CMake Error at CMakeLists.txt:14 (find_package):\n  Could not find "%s"', "fmt", "Boost"],
    ["  Error Message:\n   %s\nFailed!  - Failed: 1", "Assert.Equal() Failure", "The queue was closed"],
  ])("tells one failure from another of the same tool (%#)", async (frame, known, other) => {
    const { ask } = await after(failed("make", frame.replace("%s", known)), edited("build.txt"), ran("make"));
    expect(await ask(frame.replace("%s", known))).toContain("It passed after changes to build.txt");
    expect(await ask(frame.replace("%s", other))).toBe("");
  });

  const ERROR = "TypeError: Cannot read properties of undefined (reading 'currency')";
  const CAUSE = "guest carts have no locale, so the lookup gave nothing.";

  it.each([
    `The root cause was that ${CAUSE}`,
    `**Root cause:** ${CAUSE}`,
    `## Cause\n\n${CAUSE}`,
    `Found it: ${CAUSE}`,
  ])("gives the cause from the report after the fix, once: %j", async (report) => {
    const { ask } = await after(failed("npm test", ERROR), edited("price.ts"), ran("npm test"), assistant(report));
    expect((await ask(ERROR)).split(CAUSE)).toHaveLength(2);
  });

  it("gives the cause of an error that was not run again, or only pasted", async () => {
    const answer = [edited("price.ts"), assistant(`The problem is that ${CAUSE}`)];
    expect(await (await after(failed("npm test", ERROR), ...answer)).ask(ERROR)).toContain(CAUSE);
    const pasted = await (await after(user(`checkout dies with ${ERROR}`), ...answer)).ask(ERROR);
    expect(pasted).toContain(`The agent then changed price.ts.\n  The problem is that ${CAUSE}`);
  });

  it("keeps each cause and remedy to its own error", async () => {
    const missing = "Could not find pg-1.5.6 in locally installed gems";
    const { ask } = await after(
      ...[failed("rspec", missing), ran("bundle install"), failed("rspec", ERROR), edited("price.rb"), ran("rspec")],
      assistant(`The root cause was that ${CAUSE}`),
    );
    expect(await ask(missing)).toContain("It got past this after `bundle install`. (");
    expect(await ask(ERROR)).toContain(CAUSE);
  });
});

describe("facts", () => {
  it("brings the rule about a tool to a prompt that names only the job", async () => {
    const { ask, shop } = await after(user("We use pnpm here, never npm."), user("Round the prices"), edited("a.ts"));
    await shop.remember("We write tests with vitest, not jest", { type: "decision" });
    for (let n = 0; n < 40; n++) await shop.remember(`Service ${n} listens on port ${4000 + n}`);
    for (const prompt of ["install lodash", "add zod as a dev dependency", "upgrade react"])
      expect(await ask(prompt)).toContain("never npm");
    expect(await ask("add a spec for the cart")).toContain("vitest");
    expect((await shop.bootstrap()).text).toContain("Goal: Round the prices");
  });

  it("leaves the person's life out of a block about code, and in one about them", async () => {
    const { memory, shop } = await after(ran("go test ./..."), ran("go build ./..."));
    const life = ["I run 5k every morning", "My daughter has a maths test on Friday", "I'm building a garden shed"];
    for (const fact of [...life, "I'm allergic to walnuts"]) await memory.scope("me").remember(fact);
    const ask = async (prompt) => (await memory.scope(shop.name, { alsoRead: ["me"] }).recall(prompt)).items;
    for (const prompt of ["run the tests", "how do I build and test this?"])
      expect((await ask(prompt)).map(({ kind }) => kind)).toEqual(["action"]);
    expect(await ask("write a test for the parser")).toEqual([]);
    expect(await ask("give me a brownie recipe")).toMatchObject([{ text: "I'm allergic to walnuts" }]);
  });
});
