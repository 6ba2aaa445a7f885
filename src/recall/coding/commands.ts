import { actionKey, workSteps } from "../../core/actions/action.js";
import type { StoredEntry } from "../../core/entries.js";
import { operandsOf, PURPOSES, type Purpose, programOf, purposeOf, type Step } from "../../extractors/coding/shell.js";
import type { Item } from "../item.js";
import { noteOn, type Read } from "./turns.js";

const POOL = 150;
const MAX_COMMAND_CHARS = 160;
const MAX_PROMPT_CHARS = 300;
/** Each later run makes an earlier one count this much less, so that a project can change its tools. */
const DECAY = 0.93;

const LABELS: Record<Purpose, string> = {
  test: "test",
  lint: "lint",
  typecheck: "check types",
  format: "format",
  build: "build",
  run: "run",
};

const ASKS_FOR: Record<Purpose, RegExp> = {
  test: /\b(?:tests?|testing|specs?)\b/i,
  lint: /\b(?:lint\w*|checks|static analysis)\b/i,
  typecheck: /\btype[ -]?check\w*|\bcheck\w*[ -](?:the )?types\b/i,
  format: /\b(?:format(?:ter|ting)?|fmt)\b/i,
  build: /\b(?:(?:re)?build\w*|compil\w+)\b/i,
  run: /\b(?:run|start|launch|serve|spin up)\b.{0,20}\b(?:app|application|server|project|program|locally|site|this|it)\b/i,
};
const WANTS_TO_RUN =
  /\b(?:(?:re-?)?run(?:ning|s)?|execute|start|launch|commands?|how (?:do|to|can|should|are|is)|pass(?:es|ing)?|green|make sure)\b|^\W*(?:(?:please|now|can you|and|then) )*(?:test|lint|(?:re)?build|compile|format|type[ -]?check|check)(?:$|\W*$| (?:it|this|that|everything|and|(?:the )?(?:project|code|app|repo|types))\b)/i;
/** One command often does the work of another, as a "check" script does. */
const STAND_INS: Partial<Record<Purpose, Purpose[]>> = {
  lint: ["typecheck", "format"],
  typecheck: ["lint", "build"],
  format: ["lint"],
  build: ["typecheck"],
};

const namesPart = (word: string): boolean => /\w\.\w|::|["']|\w\/\w/.test(word);

/** Whether a command is narrowed to a file or a case. */
const isNarrow = (step: Step): boolean =>
  operandsOf(step).some(namesPart) ||
  step.words.some((word) => /^(?:-[kmt]|--grep|-run|--tests|-Dtest=.*)$/.test(word));

interface Known {
  command: string;
  program: string;
  narrow: boolean;
  worth: number;
  latest: StoredEntry;
}

/** The commands for a purpose that have worked, those for the whole project first, then the most usual. `runs` are newest first. */
function rank(purpose: Purpose, runs: readonly StoredEntry[]): Known[] {
  const known = new Map<string, Known>();
  for (const [age, run] of runs.entries()) {
    const { outcome } = run.action ?? {};
    if (outcome !== "ok" && !(outcome === "running" && purpose === "run")) continue;
    for (const step of workSteps(run).filter((one) => purposeOf(one) === purpose)) {
      const command = step.folder ? `cd ${step.folder} && ${step.text}` : step.text;
      if (command.length > MAX_COMMAND_CHARS || command.endsWith("…")) continue;
      const entry = known.get(command) ?? {
        command,
        program: programOf(step),
        narrow: isNarrow(step),
        worth: 0,
        latest: run,
      };
      entry.worth += DECAY ** age;
      known.set(command, entry);
    }
  }
  return [...known.values()].sort((a, b) => Number(a.narrow) - Number(b.narrow) || b.worth - a.worth);
}

/** One note with the commands that have worked for these purposes: the usual one, and that of another tool. */
export async function commandsNote(read: Read, purposes: readonly Purpose[] = PURPOSES): Promise<Item[]> {
  const runs = await read(
    ...purposes.map((purpose) => ({
      kinds: ["action"],
      keys: [[actionKey.does(purpose)]],
      order: "newest" as const,
      limit: POOL,
    })),
  );
  const found = purposes.flatMap((purpose, index) => {
    const [best, ...rest] = rank(purpose, runs[index] ?? []);
    if (!best) return [];
    const other = rest.find(
      ({ program, narrow, worth }) => program !== best.program && !narrow && worth > best.worth / 2,
    );
    const commands = (other ? [best, other] : [best]).map(({ command }) => `\`${command}\``);
    return { line: `To ${LABELS[purpose]}: ${commands.join(" or ")}`, latest: best.latest };
  });
  const text = ["Commands that have worked here.", ...found.map(({ line }) => line)].join("\n");
  return found[0] ? [noteOn(found[0].latest, text, 0.95)] : [];
}

/** The commands that a prompt such as "run the linter" calls for. */
export async function commandsFor(read: Read, prompt: string): Promise<Item[]> {
  if (prompt.length > MAX_PROMPT_CHARS || !WANTS_TO_RUN.test(prompt)) return [];
  const asked = PURPOSES.filter((purpose) => ASKS_FOR[purpose].test(prompt));
  if (asked.length === 0) return /\b(?:what|which) commands\b/i.test(prompt) ? commandsNote(read) : [];
  const note = await commandsNote(read, asked);
  return note.length > 0 ? note : commandsNote(read, [...new Set(asked.flatMap((one) => STAND_INS[one] ?? []))]);
}
