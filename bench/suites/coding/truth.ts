// What a log shows to have happened, read without the library's importers and rules.

export interface Truth {
  lastAt: number;
  edited: string[];
  /** The commands that exited with 0, without pipes and redirections. */
  commands: Record<"test" | "lint" | "types" | "build", string[]>;
}

type Fields = Record<string, unknown>;

const RUNNER = String.raw`^(?:\w+=\S+ )*(?:npm|npx|pnpm|yarn|bun|uv|uvx|python3?|pytest|ruff|pyright|mypy|tsc|cargo|go|make|just|mise|\./\S+)\b`;
const KINDS: Record<keyof Truth["commands"], RegExp> = {
  test: /(?:^| )(?:pytest|vitest|jest|test(?::\w+)?)(?: |$)/,
  lint: /(?:^| )(?:ruff check|eslint|biome|lint|clippy|run check)(?: |$)/,
  types: /(?:^| )(?:pyright|mypy|tsc|tsgo|ty check|check-types|typecheck)(?: |$)/,
  build: /(?:^| )build(?: |$)/,
};

function parsed(text: unknown): unknown {
  try {
    return JSON.parse(String(text));
  } catch {
    return undefined;
  }
}

function* objectsIn(value: unknown): Generator<Fields> {
  if (typeof value !== "object" || value === null) return;
  yield value as Fields;
  for (const inner of Object.values(value)) yield* objectsIn(inner);
}

export function truthOf(log: string): Truth {
  const objects = [...objectsIn(parsed(log) ?? log.split("\n").map(parsed))];
  const worked = new Set(
    objects.flatMap((one) => {
      if (one.type === "tool_result" || one.role === "toolResult")
        return one.is_error || one.isError ? [] : [one.tool_use_id ?? one.toolCallId];
      if (one.type === "function_call_output") return /"exit_code":0\b/.test(String(one.output)) ? [one.call_id] : [];
      return one.status === "success" && !/Exit Code: [1-9]/.test(JSON.stringify(one.result)) ? [one.id] : [];
    }),
  );
  const times = objects.map(({ timestamp }) => Date.parse(String(timestamp))).filter(Number.isFinite);
  const truth: Truth = {
    lastAt: Math.max(0, ...times),
    edited: [],
    commands: { test: [], lint: [], types: [], build: [] },
  };
  for (const call of objects.filter((one) => typeof one.name === "string" && worked.has(one.call_id ?? one.id))) {
    const args: Fields = Object(call.input ?? call.args ?? parsed(call.arguments) ?? call.arguments);
    const path = args.file_path ?? args.path;
    if (/^(?:multi)?edit$|^write(?:_file)?$|^replace$/i.test(String(call.name))) truth.edited.push(String(path));
    const command = String([args.command ?? ""].flat().at(-1));
    for (const [, file = ""] of command.matchAll(/^\*\*\* (?:Add|Update) File: (.+)$/gm)) truth.edited.push(file);
    for (const part of command.includes("\n") ? [] : command.split(/&&|;/)) {
      // A subshell's brackets are not part of the command.
      const bare = part
        .replace(/ (?:\d?>|\|).*/, "")
        .trim()
        .replace(/^\(|\)$/g, "");
      for (const [kind, pattern] of Object.entries(KINDS)) {
        if (new RegExp(RUNNER).test(bare) && pattern.test(bare)) truth.commands[kind as keyof typeof KINDS].push(bare);
      }
    }
  }
  return truth;
}
