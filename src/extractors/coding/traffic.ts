// Tool calls and their results, in the message shapes of Anthropic, OpenAI, the AI SDK, LangChain and pi.

type Fields = Record<string, unknown>;

export interface ToolCall {
  id: string;
  tool: string;
  args: Fields;
  /** The folder that the agent works in, where a log tells it. */
  cwd?: string;
}

export interface ToolResult {
  id: string;
  output: string;
  /** Undefined where the host does not say. */
  isError?: boolean;
}

const CALL = /^(?:tool[_-]?(?:use|call)|function_call)$/i;
const RESULT = /^(?:tool[_-]?result|function_call_output)$/i;
const MAX_DEPTH = 4;

const fieldsIn = (value: unknown): Fields => (typeof value === "object" && value !== null ? (value as Fields) : {});
const listIn = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fieldsIn) : []);

export const firstString = (...values: unknown[]): string | undefined =>
  values.find((value): value is string => typeof value === "string" && value !== "");

/** The object that a text spells out as JSON, if it does. */
export function jsonObject(text: string): Fields | undefined {
  try {
    return text.startsWith("{") ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

function toCall(block: Fields): ToolCall[] {
  const inner = { ...block, ...fieldsIn(block.function) };
  const id = firstString(block.toolCallId, block.call_id, block.id);
  const tool = firstString(inner.toolName, inner.name);
  const given = inner.input ?? inner.arguments ?? inner.args;
  const args = typeof given === "string" ? (jsonObject(given) ?? { input: given }) : fieldsIn(given);
  return id && tool ? [{ id, tool, args, cwd: firstString(block.cwd) }] : [];
}

/** The text in a result, however its host wraps it. */
export function outputText(value: unknown, depth = 0): string {
  if (typeof value === "string") return value;
  if (depth > MAX_DEPTH || typeof value !== "object" || value === null) return "";
  const { text, value: inner, content, output, file, stdout, stderr, error, exitCode, exit_code } = fieldsIn(value);
  const code = exitCode ?? exit_code;
  const parts = Array.isArray(value)
    ? value
    : [typeof code === "number" && `Exit code ${code}`, text, inner, content, output, file, stdout, stderr, error];
  return parts
    .map((part) => outputText(part, depth + 1))
    .filter(Boolean)
    .join("\n");
}

function toResult(block: Fields): ToolResult[] {
  const id = firstString(block.tool_use_id, block.tool_call_id, block.toolCallId, block.call_id);
  const output = block.output ?? block.result ?? block.content ?? block.text;
  const flag = block.is_error ?? block.isError;
  const isError =
    typeof flag === "boolean" ? flag : /^error|denied$/.test(firstString(fieldsIn(output).type) ?? "") || undefined;
  return id ? [{ id, output: outputText(output), isError }] : [];
}

export function trafficOf(message: object): { calls: ToolCall[]; results: ToolResult[] } {
  const fields = fieldsIn(message);
  const blocks = listIn(fields.content);
  const typed = (pattern: RegExp) => blocks.filter(({ type }) => typeof type === "string" && pattern.test(type));
  const results = typed(RESULT).flatMap(toResult);
  return {
    calls: [...typed(CALL), ...listIn(fields.tool_calls)].flatMap(toCall),
    results: results.length > 0 ? results : toResult(fields),
  };
}
