import { createInterface } from "node:readline";
import { inert } from "./output.js";

/** Asks on the terminal. Enter gives the default, and the end of input is a no. */
export async function agrees(question: string, byDefault: boolean): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await new Promise<string>((resolve) => {
    terminal.once("close", () => resolve("no")).question(inert(`${question} [${byDefault ? "Y/n" : "y/N"}] `), resolve);
  });
  terminal.close();
  return answer.trim() === "" ? byDefault : /^y(?:es)?$/i.test(answer.trim());
}
