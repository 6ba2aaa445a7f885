import type { BlockOptions } from "../../../core/api/inputs.js";
import type { Pack } from "../../../core/api/records.js";
import { isSteering } from "../../../extractors/coding/talk.js";
import { outputText } from "../../../extractors/coding/traffic.js";
import type { Call } from "./hook.js";

/** Both hosts move a longer text to a file: over 10,000 characters, or 2,500 tokens of four bytes. */
const MAX_BYTES = 9600;
const BYTES_PER_TOKEN = 3.5;
const DEFAULT_TOKENS = { bootstrap: 2000, recall: 1500, enrich: 600 };

/** Loading a tokenizer would take longer than the rest of the call, and the hosts' limits are in characters anyway. */
export const estimateTokens = (text: string): number => Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);

/** A prompt that no person typed, a bare slash command, or one that only steers. */
const wantsNothing = ({ prompt = "", source = "" }: Call["event"]): boolean =>
  /system|wakeup/.test(source) || /^\/\S*$/.test(prompt.trim()) || isSteering(prompt);

async function packFor({ event, notes, read }: Call): Promise<Pack | undefined> {
  const name = event.hook_event_name;
  if (name === "UserPromptSubmit" && wantsNothing(event)) return undefined;
  const opened = await read();
  if (!opened) return undefined;
  const { scope, config } = opened;
  const optionsOf = (call: keyof typeof DEFAULT_TOKENS): BlockOptions => ({
    threadId: event.session_id,
    exclude: notes.shownTo(event.agent_id),
    // A session's id is long, and tells the model nothing.
    showSources: config[call]?.showSources ?? false,
    maxTokens: Math.min(config[call]?.maxTokens ?? DEFAULT_TOKENS[call], Math.floor(MAX_BYTES / BYTES_PER_TOKEN)),
  });
  if (name === "SessionStart") return scope.bootstrap(optionsOf("bootstrap"));
  if (name === "UserPromptSubmit") return scope.recall(event.prompt ?? "", optionsOf("recall"));
  const result = {
    tool: event.tool_name ?? "",
    args: event.tool_input,
    text: event.error ?? outputText(event.tool_response),
  };
  return scope.enrich({ ...optionsOf("enrich"), ...result, minChars: config.enrich?.minChars ?? 0 });
}

/** The block to add to the model's context, without what the session has been given already. */
export async function contextFor(call: Call): Promise<string> {
  const { text = "", items = [] } = (await packFor(call)) ?? {};
  // At the start, a note on the work stands under the id of an action that has more to tell about its own file or error.
  const shown = items.filter(({ kind }) => kind !== "action" || call.event.hook_event_name !== "SessionStart");
  if (shown.length > 0) call.notes.add({ shown: shown.map(({ id }) => id), agent: call.event.agent_id });
  return text;
}
