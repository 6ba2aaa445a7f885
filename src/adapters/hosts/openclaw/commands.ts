import { MemoryError } from "../../../core/errors.js";
import { withoutEchoes } from "../tools/views.js";
import { configProblems, hostLimits, POLICY_DENIES } from "./config.js";
import { entryLine, excerpt, explain } from "./format.js";
import type { HostApi } from "./host.js";
import type { Party } from "./party.js";
import type { Runtime } from "./runtime.js";
import { shared } from "./shared.js";
import type { Settings } from "./state.js";

interface Command {
  description: string;
  /** Shown when the command needs an argument and has none. */
  usage?: string;
  run(args: string, party: Party, runtime: Runtime): Promise<string>;
}

const RESULTS = 6;
/** Phones turn two hyphens into a dash. */
const SHARED_FLAG = /^(?:--|[—–])shared(?:\s+|$)/;
const ENTRY_ID = /^[a-z]+_[0-9a-f]{8,}$/;

/** Everyone reads the shared scope, so only the owner writes to it. */
function targetOf(args: string, party: Party, runtime: Runtime) {
  if (!SHARED_FLAG.test(args)) return { text: args, scope: runtime.scope(party.scope) };
  const { sharedScope } = runtime.config;
  if (!sharedScope)
    throw new MemoryError("invalid_input", "There is no shared memory. Set sharedScope in the plugin's config.");
  if (party.kind !== "owner") throw new MemoryError("invalid_input", "Only the owner can change shared memory.");
  return { text: args.replace(SHARED_FLAG, ""), scope: runtime.scope(sharedScope) };
}

async function status(party: Party, runtime: Runtime): Promise<string> {
  const { config, hooks } = runtime;
  const { off, sensitivity } = runtime.settingsOf(party);
  const { minScore, sensitivity: configured = "balanced" } = config.defaults?.recall ?? {};
  const store = await runtime
    .scope(party.scope)
    .list({ limit: 1 })
    .then(
      () => "working",
      (error) => `failing. ${runtime.describe(error, party)}`,
    );
  return [
    `Memory is ${off ? "off" : "on"} for ${party.kind === "group" ? "this group" : "you"} (scope ${party.scope}).`,
    `Hooks: ${[...hooks].join(", ") || "none"}.`,
    `Recall: ${sensitivity ?? (minScore === undefined ? configured : `floor ${minScore}`)}.`,
    ...(config.sharedScope ? [`Also reads: ${config.sharedScope}.`] : []),
    `Store: ${store}`,
    ...(shared().denied.get(party.scope) ? [POLICY_DENIES] : []),
    ...hostLimits(config),
    ...configProblems(config, runtime.api.config),
  ].join("\n");
}

const SWITCHES = new Map<string, [Settings, string]>([
  ["on", [{ off: false }, "Memory is on."]],
  ["off", [{ off: true }, "Memory is off: nothing is captured or recalled until /memory on. What is stored stays."]],
  ["strict", [{ sensitivity: "strict" }, "Recall is strict: only close matches."]],
  ["balanced", [{ sensitivity: "balanced" }, "Recall is balanced."]],
  ["loose", [{ sensitivity: "loose" }, "Recall is loose: weaker matches too."]],
]);

const commands: Record<string, Command> = {
  remember: {
    description: "Save a memory",
    usage: "/remember <text>",
    async run(args, party, runtime) {
      const { text, scope } = targetOf(args, party, runtime);
      const { status, memory } = await scope.remember(text, { speaker: runtime.speakerOf(party) });
      const verb = { created: "Saved", duplicate: "Already known", superseded: "Saved, replacing an older memory" };
      return `${verb[status]}: ${excerpt(memory.text)} (${memory.id})`;
    },
  },
  recall: {
    description: "Search memory",
    usage: "/recall <query>",
    async run(query, party, runtime) {
      const hits = await runtime
        .scope(party.scope)
        .search(query, { limit: RESULTS, askedBy: runtime.speakerOf(party) });
      const lines = withoutEchoes(hits).map((hit) => entryLine(hit, runtime.timeZone));
      return lines.join("\n") || "Nothing found.";
    },
  },
  forget: {
    description: "Delete a memory",
    usage: "/forget <query>, or /forget <id> <id> ...",
    async run(args, party, runtime) {
      const { text, scope } = targetOf(args, party, runtime);
      const words = text.split(/[\s,]+/);
      const targets = words.every((word) => ENTRY_ID.test(word)) ? words.map((id) => ({ id })) : [{ query: text }];
      let count = 0;
      for (const target of targets) {
        const { status, candidates } = await scope.forget(target);
        if (status === "forgotten") count++;
        if (status !== "confirm") continue;
        const lines = candidates.slice(0, RESULTS * 2).map((hit) => entryLine(hit, runtime.timeZone));
        return ["Nothing is deleted yet. Send /forget with the ids that you mean:", ...lines].join("\n");
      }
      if (count === 0) return "Nothing matched, so nothing was deleted.";
      return targets.length === 1 ? "Forgotten." : `Forgot ${count} of ${targets.length}.`;
    },
  },
  memory: {
    description: "Memory: status, on, off, strict, balanced, loose or why",
    async run(args, party, runtime) {
      const word = args.toLowerCase() || "status";
      if (word === "status") return status(party, runtime);
      if (word === "why") {
        const receipt = shared().receipts.get(party.scope);
        return receipt
          ? explain(receipt, runtime.scope(party.scope))
          : "Nothing has been recalled since the gateway started.";
      }
      const [changes, reply] = SWITCHES.get(word) ?? [];
      if (!changes || !reply) return "Usage: /memory [status | on | off | strict | balanced | loose | why]";
      return runtime.change(party, changes)
        ? reply
        : `${reply} This could not be saved, and lasts only until a restart.`;
    },
  },
};

export function registerCommands(api: HostApi, getRuntime: () => Runtime): void {
  for (const [name, { description, usage, run }] of Object.entries(commands)) {
    api.registerCommand({
      name,
      description,
      acceptsArgs: true,
      async handler(context) {
        const runtime = getRuntime();
        const party = runtime.partyOf({ ...context, chatId: context.to });
        const args = context.args?.trim() ?? "";
        if (!party) return { text: "This conversation has no memory." };
        if (usage && !args) return { text: `Usage: ${usage}` };
        return {
          text: await run(args, party, runtime).catch((error) => `That failed. ${runtime.describe(error, party)}`),
        };
      },
    });
  }
}
