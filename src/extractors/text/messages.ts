const TEXT_BLOCKS = new Set(["text", "input_text", "output_text"]);

function blockText(block: unknown): string {
  if (typeof block === "string") return block;
  if (typeof block !== "object" || block === null) return "";
  const { type = "text", text } = block as { type?: string; text?: unknown };
  return TEXT_BLOCKS.has(type) && typeof text === "string" ? text : "";
}

/** What a message says. Tool calls, tool results, reasoning and media are left out. */
export function messageText(message: { text?: string | null; content?: unknown }): string {
  const { text, content } = message;
  if (typeof text === "string") return text;
  return (Array.isArray(content) ? content : [content]).map(blockText).filter(Boolean).join("\n");
}
