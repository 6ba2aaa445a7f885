import { describe, expect, it } from "vitest";
import { assistant, STORES, user } from "../support/memory.js";
import { edited, failed, project, ran, tool } from "./support.js";

const NO_MODULE = "ModuleNotFoundError: No module named 'barcode'";
const FILE = "x ".repeat(100);

describe.each(STORES)("$name", ({ open }) => {
  async function worked() {
    const setup = project({ store: open() });
    const todos = [
      { content: "Print the labels", status: "completed" },
      { content: "Document the label sizes", status: "pending" },
    ];
    await setup.work(
      "monday",
      user("Add barcodes to the shipping labels"),
      assistant("Now let's run the tests:"),
      failed("uv run pytest", `Traceback (most recent call last):\n  File "a.py", line 1\n${NO_MODULE}`),
      ran("uv add python-barcode"),
      edited("shop/labels.py"),
      ran("uv run pytest 2>&1 | tail -5"),
      ran("uv run pytest tests/test_labels.py"),
      user("ok, let's go with Code128"),
      edited("setup.py"),
      tool("TodoWrite", { todos }),
      failed("uv run mypy .", "shop/labels.py:4: error: Missing return statement"),
      assistant("Labels now carry a barcode."),
    );
    return setup;
  }

  it("hands a session over at the start and when asked", async () => {
    const { shop } = await worked();
    for (const { text } of [await shop.bootstrap({ threadId: "next" }), await shop.recall("where did we leave off?")]) {
      expect(text).toContain("Goal: Add barcodes to the shipping labels");
      expect(text).toContain("Files changed: setup.py, shop/labels.py");
      expect(text).toContain("Left to do: Document the label sizes\n");
      expect(text).toMatch(/Still failing: `uv run mypy .` \(.*Missing return statement\)\n/);
      expect(text).toMatch(/Decided: .*Code128/);
    }
    expect((await shop.bootstrap({ excludeThreads: ["monday"] })).text).toBe("");
  });

  it("hands a thread its own work only after a compaction", async () => {
    const { shop } = await worked();
    expect((await shop.bootstrap({ threadId: "monday" })).text).not.toContain("Files changed");
    const { summary } = await shop.digest("monday", { reason: "compaction" });
    expect(summary.text).not.toContain("Now let's");
    expect((await shop.bootstrap({ threadId: "monday" })).text).toContain("Files changed");
  });

  it("gives the command for the whole suite, and no narration", async () => {
    const { text } = await (await worked()).shop.recall("how do I run the tests?");
    expect(text).toContain("To test: `uv run pytest` (");
    expect(text).not.toContain("Now let's");
  });

  it("tells what ended an error that is pasted or hit again", async () => {
    const { shop } = await worked();
    const fix = /passed after changes to shop\/labels.py and `uv add python-barcode`/;
    expect((await shop.recall(`I get this: ${NO_MODULE}`)).text).toMatch(fix);
    expect((await shop.enrich({ tool: "Bash", args: { command: "pytest" }, text: NO_MODULE })).text).toMatch(fix);
    expect((await shop.recall("ModuleNotFoundError: No module named 'yaml'")).text).not.toMatch(fix);
  });

  it("notes why a file was changed, in any checkout, and not on its namesakes", async () => {
    const { shop } = await worked();
    const note = async (file_path, threadId) =>
      (await shop.enrich({ tool: "Read", args: { file_path }, text: FILE, threadId })).text;
    expect(await note("/tmp/tree/shop/labels.py")).toMatch(
      /\[2025-03-10\] shop\/labels.py .* Add barcodes to the shipping labels/,
    );
    expect(await note("/srv/shop/setup.py")).toContain("Code128");
    expect(await note("/srv/shop/docs/labels.py")).toBe("");
    expect(await note("/srv/shop/vendor/setup.py")).toBe("");
    expect(await note("/srv/shop/shop/labels.py", "monday")).toBe("");
  });

  it.each(["yes", "commit this", "try again", "ok, go ahead and push it"])("is silent on %j", async (prompt) => {
    const { shop, work } = await worked();
    await work("tuesday", user(prompt), assistant(`I will ${prompt}, and try to commit and push this again.`));
    expect((await shop.recall(prompt)).text).toBe("");
  });
});

it.each([
  ["cargo test --workspace", "test"],
  ["cargo clippy -- -D warnings", "lint"],
  ["go test ./...", "test"],
  ["./gradlew :app:assembleDebug", "build"],
  ["mvn -q verify", "test"],
  ["bundle exec rspec", "test"],
  ["dotnet build", "build"],
  ["cmake --build build", "build"],
  ["make", "build"],
  ["swift test", "test"],
  ["vendor/bin/phpunit", "test"],
  ["mix format", "format"],
  ["cd web && pnpm --filter api check-types", "check types"],
  ["python manage.py runserver", "run"],
  ["CI=1 npm run test:unit", "test"],
  ["cargo check", "check types"],
  ["just ci", "test"],
  ["JAVA_HOME=$(/usr/libexec/java_home -v 21) ./gradlew test", "test"],
  ['CFLAGS="-O2 -g" make', "build"],
  ["export JAVA_HOME=/opt/jdk21 && ./gradlew test", "test"],
  ["docker compose exec -T web bundle exec rspec", "test"],
  ["./gradlew build -x test", "build"],
  ["./gradlew :api:dependencies --configuration testRuntimeClasspath", undefined],
  ["bin/rails db:test:prepare", undefined],
  ["docker compose up -d postgres", undefined],
  ["git commit -m test", undefined],
  ["mkdir build", undefined],
  ["npm install jest", undefined],
  ["pip show pytest", undefined],
  ["cat test/a.go", undefined],
  ["pytest --version", undefined],
])("knows what %s is for", async (command, purpose) => {
  const { shop, work } = project();
  await work("a", ran(command));
  const found = /To ([a-z ]+): `(.*)`/.exec((await shop.bootstrap()).text);
  expect(found?.slice(1)).toEqual(purpose && [purpose, command]);
});

it("reads a command out of a subshell and from below a comment", async () => {
  const { shop, work } = project();
  await work("a", ran("# Check the tests\n(cd api && zig build test)"));
  expect((await shop.bootstrap()).text).toContain("`cd api && zig build test`");
});

it("follows tasks that are made and closed one by one", async () => {
  const { shop, work } = project();
  const made = (subject, number) => tool("TaskCreate", { subject }, `Task #${number} created successfully`);
  await work("a", made("Parse", 1), made("Print", 2), tool("TaskUpdate", { taskId: "1", status: "completed" }));
  expect((await shop.bootstrap()).text).toMatch(/Left to do: Print \(/);
});
