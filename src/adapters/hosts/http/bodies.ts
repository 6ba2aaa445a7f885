import { MemoryError } from "../../../core/errors.js";
import { parseJson } from "../../../core/json.js";
import { refusal } from "./replies.js";

const tooLarge = (what: string, limit: number, option: string) =>
  refusal(413, "invalid_input", `${what} is over ${limit} bytes. Send less, or raise the server's ${option}.`);

const NEWLINE = 10;

/** The body's bytes, counted as they come, because Content-Length may be absent or untrue. */
export async function* bytesOf(request: Request, limit: number, option: string): AsyncGenerator<Uint8Array> {
  if (Number(request.headers.get("content-length")) > limit) throw tooLarge("The body", limit, option);
  const reader = request.body?.getReader();
  if (!reader) return;
  try {
    for (let total = 0; ; ) {
      const { done, value } = await reader.read().catch(() => {
        throw refusal(400, "remote_failed", "The body was cut off.");
      });
      if (done) return;
      total += value.length;
      if (total > limit) throw tooLarge("The body", limit, option);
      yield value;
    }
  } finally {
    reader.releaseLock();
  }
}

async function* decoded(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const decode = (bytes?: Uint8Array) => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      throw new MemoryError("invalid_input", "The body is not UTF-8.");
    }
  };
  for await (const chunk of chunks) yield decode(chunk);
  yield decode();
}

export async function readJson(request: Request, maxBytes: number): Promise<Record<string, unknown>> {
  let text = "";
  for await (const chunk of decoded(bytesOf(request, maxBytes, "maxBodyBytes"))) text += chunk;
  const body = parseJson(text);
  if (typeof body === "object" && body !== null && !Array.isArray(body)) return body as Record<string, unknown>;
  throw new MemoryError("invalid_input", "The body must be a JSON object.");
}

async function* withShortLines(chunks: AsyncIterable<Uint8Array>, limit: number): AsyncGenerator<Uint8Array> {
  let lineBytes = 0;
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; ) {
      const newline = chunk.indexOf(NEWLINE, start);
      const end = newline < 0 ? chunk.length : newline;
      lineBytes += end - start;
      if (lineBytes > limit) throw tooLarge("A line", limit, "maxBodyBytes");
      if (newline >= 0) lineBytes = 0;
      start = end + 1;
    }
    yield chunk;
  }
}

/** The text of an import. Only a line of it is ever held, so that is what the ordinary cap applies to. */
export function readLines(request: Request, maxBytes: number, maxLineBytes: number): AsyncIterable<string> {
  return decoded(withShortLines(bytesOf(request, maxBytes, "maxImportBytes"), maxLineBytes));
}
