// Usage: npm run train -- <data folder> [step...]. Every step is seeded, and writes generated weights into src.
import { existsSync } from "node:fs";
import { resolve } from "node:path";

/** In order: each reads the weights of those before it. */
const STEPS = ["table", "facts", "intent", "changes", "ranker", "needs", "updates"];

const [folder = "", ...named] = process.argv.slice(2).filter((argument) => !argument.startsWith("--"));
const data = resolve(process.env.INIT_CWD ?? ".", folder);
if (!folder || !existsSync(data) || named.some((name) => !STEPS.includes(name))) {
  console.error(`Usage: npm run train -- <data folder> [${STEPS.join("|")}]...`);
  process.exit(2);
}
if (named.length === 1) {
  await (await import(`./${named[0]}/index.js`)).train(data);
} else {
  // A process for each step, so that it loads the weights that the last one wrote.
  const { execFileSync } = await import("node:child_process");
  for (const step of named.length > 0 ? named : STEPS) {
    console.log(`== ${step}`);
    execFileSync(process.execPath, [...process.execArgv, process.argv[1], data, step], { stdio: "inherit" });
  }
}
