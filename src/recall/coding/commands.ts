import { actionKey, workSteps } from "../../core/actions/action.js";
import type { StoredEntry } from "../../core/entries.js";
import {
  operandsOf,
  PURPOSES,
  type Purpose,
  programOf,
  purposeOf,
  type Step,
  taskOf,
  toolOf,
} from "../../extractors/coding/shell.js";
import { STOP_WORDS } from "../../extractors/text/terms/stop-words.js";
import type { Item } from "../item.js";
import { type Line, lineOf, REDACTED, shown } from "./lines.js";
import { noteOn, type Read } from "./turns.js";

const POOL = 150;
const MAX_COMMAND_CHARS = 160;
const MAX_SHOWN = 3;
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
  /\b(?:(?:re-?)?run(?:ning|s)?|execute|start|launch|commands?|how (?:do|to|can|should|are|is)|pass(?:es|ing)?|green|make sure|(?:does|do|will) (?:it|this|that|they) (?:still )?(?:compile|build))\b|^\W*(?:(?:please|now|can you|and|then) )*(?:test|lint|(?:re)?build|compile|format|type[ -]?check|check)(?:$|\W*$| (?:it|this|that|everything|and|(?:the )?(?:project|code|app|repo|types))\b)/i;
/** One command often does the work of another, as a "check" script does. */
const STAND_INS: Partial<Record<Purpose, Purpose[]>> = {
  lint: ["typecheck", "format"],
  typecheck: ["lint", "build"],
  format: ["lint"],
  build: ["typecheck"],
};

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[a-z]{3,}/g) ?? [];
const NAMES_NOTHING =
  /^(?:run\w*|tests?|specs?|suite|lint\w*|build|check\w*|format\w*|types?|make|start|project|app|code)$/;

const namesPart = (word: string): boolean => /\w\.\w|::|["']|\w\/\w/.test(word) && !/\.(?:slnx?|\w\wproj)$/.test(word);
const PICKS_CASES = /^(?:-[kmtR]|--grep|-run|--tests|--example|--name|(?:-Dtest|-run|--gtest_filter)=.*)$/;
const PICKS_PACKAGE = /^(?:-p|--package|-pl|:.+:.+)$/;

/** 2 if a command is narrowed to a file or a case, 1 if to a package, else 0. */
function narrownessOf(step: Step, purpose: Purpose): number {
  const { words } = step;
  const [program, operands] = [programOf(step), operandsOf(step)];
  if (operands.some(namesPart) || words.some((word) => PICKS_CASES.test(word))) return 2;
  if (purpose === "test" && program === "cargo" && !/^(?:test|run)$/.test(operands.at(-1) ?? "")) return 2;
  // A package manager's --filter picks a package.
  if (words.includes("--filter") && !/^(?:pnpm|yarn|bun|turbo)$/.test(program)) return 2;
  return Number(words.some((word) => PICKS_PACKAGE.test(word)));
}

interface Known extends Line {
  /** Its tool and folder. A project has one usual command for each. */
  kind: string;
  narrowness: number;
  /** The prompt names its folder or package. */
  isNamed: boolean;
  worth: number;
  latest: StoredEntry;
}

/** The commands for a purpose that have worked: those that are named, then the widest, then the most usual. `runs` are newest first. */
function rank(purpose: Purpose, runs: readonly StoredEntry[], named: ReadonlySet<string>): Known[] {
  const known = new Map<string, Known>();
  for (const [age, run] of runs.entries()) {
    const { outcome } = run.action ?? {};
    if (outcome !== "ok" && !(outcome === "running" && purpose === "run")) continue;
    for (const step of workSteps(run).filter((one) => purposeOf(one) === purpose)) {
      const line = lineOf([step]);
      const { command } = line;
      if (command.length > MAX_COMMAND_CHARS || command.endsWith("…") || command.includes(REDACTED)) continue;
      const narrowness = narrownessOf(step, purpose);
      const entry = known.get(command) ?? {
        ...line,
        kind: `${programOf(step)} ${step.folder}`,
        narrowness,
        isNamed:
          narrowness < 2 && wordsIn(`${step.folder ?? ""} ${step.words.join(" ")}`).some((word) => named.has(word)),
        worth: 0,
        latest: run,
      };
      entry.worth += DECAY ** age;
      known.set(command, entry);
    }
  }
  return [...known.values()].sort(
    (a, b) => Number(b.isNamed) - Number(a.isNamed) || a.narrowness - b.narrowness || b.worth - a.worth,
  );
}

/** The usual command, and those of other tools and folders that are used about as much. */
function usualOf([best, ...rest]: Known[]): Known[] {
  if (!best) return [];
  const others = rest.filter(
    ({ narrowness, isNamed, worth }) => narrowness < 2 && isNamed === best.isNamed && worth > best.worth / 2,
  );
  return [best, ...others]
    .filter(({ kind }, at, all) => all.findIndex((one) => one.kind === kind) === at)
    .slice(0, MAX_SHOWN);
}

/** One note with the commands that have worked for these purposes. */
export async function commandsNote(read: Read, purposes: readonly Purpose[] = PURPOSES, prompt = ""): Promise<Item[]> {
  const runs = await read(
    ...purposes.map((purpose) => ({
      kinds: ["action"],
      keys: [[actionKey.does(purpose)]],
      order: "newest" as const,
      limit: POOL,
    })),
  );
  const named = new Set(wordsIn(prompt).filter((word) => !NAMES_NOTHING.test(word) && !STOP_WORDS.has(word)));
  const found = purposes.flatMap((purpose, index) => {
    const usual = usualOf(rank(purpose, runs[index] ?? [], named));
    return usual[0] ? { line: `To ${LABELS[purpose]}: ${usual.map(shown).join(" or ")}`, latest: usual[0].latest } : [];
  });
  const text = ["Commands that have worked here.", ...found.map(({ line }) => line)].join("\n");
  return found[0] ? [noteOn(found[0].latest, text, 0.95)] : [];
}

/** The kinds of work that a prompt speaks of, by a word for one or by the name of its tool. */
export function purposesIn(prompt: string): Purpose[] {
  const byTool = (prompt.match(/(?<=\b(?:re-?)?run )[\w-]+/gi) ?? []).map((word) => {
    const name = word.toLowerCase();
    return toolOf(name) ?? taskOf(name);
  });
  return PURPOSES.filter((purpose) => ASKS_FOR[purpose].test(prompt) || byTool.includes(purpose));
}

/** What a prompt such as "run the linter" wants the commands for. */
export function commandsAsked(prompt: string): readonly Purpose[] {
  if (prompt.length > MAX_PROMPT_CHARS || !WANTS_TO_RUN.test(prompt)) return [];
  const asked = purposesIn(prompt);
  return asked.length === 0 && /\b(?:what|which) commands\b/i.test(prompt) ? PURPOSES : asked;
}

export async function commandsFor(read: Read, asked: readonly Purpose[], prompt: string): Promise<Item[]> {
  if (asked.length === 0) return [];
  const note = await commandsNote(read, asked, prompt);
  if (note.length > 0) return note;
  return commandsNote(read, [...new Set(asked.flatMap((one) => STAND_INS[one] ?? []))], prompt);
}
