// What a message says and who said it, in the shapes that hosts hold and log it.

export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A key or keyword without its case, width, spaces and punctuation: "Created_At" gives "createdat". */
export function plain(word: unknown): string {
  if (typeof word !== "string") return "";
  return word
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s._-]/g, "");
}

type Side = "user" | "assistant" | "host";

const ROLES = new Map(
  Object.entries({
    user: ["user", "human", "me", "prompter", "customer"],
    assistant: ["assistant", "ai", "bot", "chatbot", "model", "agent", "gpt", "chatgpt"],
    host: [
      "system",
      "developer",
      "tool",
      "toolresult",
      "toolcall",
      "function",
      "functioncall",
      "observation",
      "signal",
    ],
  }).flatMap(([side, names]) => names.map((name) => [name, side as Side] as const)),
);

/** "host" stands for prompts and tool traffic, which are not kept. */
export const knownRole = (name: unknown): Side | undefined => ROLES.get(name as string) ?? ROLES.get(plain(name));

const SPOKEN = new Set(["", "text", "inputtext", "outputtext", "multimodaltext", "audiotranscription"]);
/** Types that can have a "text" which nobody said. Under any other type it is kept. */
const UNSPOKEN =
  /reason|think|thought|tool|function|result|code|execution|tether|error|cit|summary|document|file|image|resource|source|plain|^data/;
const MAX_DEPTH = 4;

/**
 * The words in a message's content. Tool calls, tool results, reasoning and media are left out. `onWordless` is told of
 * a part that should hold words and does not.
 */
export function spokenText(content: unknown, onWordless?: () => void, depth = 0): string {
  if (typeof content === "string") return content;
  if (typeof content === "number") return String(content);
  if (depth > MAX_DEPTH) return "";
  if (Array.isArray(content)) {
    return content
      .map((part) => spokenText(part, onWordless, depth + 1))
      .filter(Boolean)
      .join("\n");
  }
  if (!isFields(content) || content.thought === true) return "";
  const type = plain(content.type ?? content.content_type);
  if (!SPOKEN.has(type)) return typeof content.text === "string" && !UNSPOKEN.test(type) ? content.text : "";
  const text = content.parts ?? content.text ?? content.value ?? content.content;
  // Untyped parts of a list may be media or tool calls.
  if (text === undefined && (type || depth === 0)) onWordless?.();
  return spokenText(text, onWordless, depth + 1);
}

export function messageText({ text, content }: { text?: string | null; content?: unknown }): string {
  return typeof text === "string" ? text : spokenText(content);
}

/** Items of the Responses API and the Agents SDK that have no role. */
const MACHINERY = /(?:^|_)(?:call|reasoning|compaction|mcp|search|reference)(?:_|$)|^(?:remove|unknown)$/;

/** LangChain writes a message as a constructor call, or as its type and its data. */
function unwrapped(message: Fields): Fields {
  const { lc, id, kwargs, type, data } = message;
  if (lc !== undefined && Array.isArray(id) && isFields(kwargs)) {
    return { ...kwargs, type: String(id.at(-1)).replace(/Message(?:Chunk)?$/, "") };
  }
  const isStored =
    isFields(data) && "content" in data && !("content" in message) && (knownRole(type) || type === "generic");
  return isStored ? { ...data, type } : message;
}

/**
 * A message of the AI SDK's UI, the Responses API, Gemini, LangChain or Mastra, with a `role` and a `content` as chat
 * APIs have them. Its other fields stay, and a message of any other shape comes back as it is.
 */
export function asChatMessage(given: Fields): Fields {
  const message = unwrapped(given);
  const { type, role, content, parts, _getType: typeOf } = message;
  if (role === undefined && content === undefined && typeof type === "string" && MACHINERY.test(type)) {
    return { ...message, role: "tool", content: [message] };
  }
  const kind: unknown = typeof typeOf === "function" ? typeOf.call(message) : type;
  const isMachinery = role === undefined && typeof kind === "string" && MACHINERY.test(kind);
  const held = isFields(content) ? (content.parts ?? content.content) : undefined;
  const words = held ?? (Array.isArray(parts) && !content ? parts : content);
  // A copy would take most of the time of a long transcript that is sent again.
  if (typeof role === "string" && words === content) return message;
  return { ...message, role: role ?? (isMachinery ? "tool" : knownRole(kind) && plain(kind)), content: words };
}
