import { toMemoryError } from "../../../core/errors.js";
import { parseJson } from "../../../core/json.js";
import { type Chunks, linesOf } from "../../../core/transfer/lines.js";
import type { Exchange } from "./connection.js";
import type { Frame } from "./protocol.js";

/** The chunks of an export. Rejects if the stream ends before the server has said that it is whole. */
export async function* download(exchange: Exchange, body: string): AsyncGenerator<string> {
  try {
    const response = await exchange.post("export", { body });
    if (response.status !== 200) await exchange.result(response);
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let partial = "";
    while (reader) {
      exchange.startClock();
      const { done, value } = await exchange.wait(() => reader.read());
      exchange.stopClock();
      if (done) break;
      const lines = value.split("\n");
      lines[0] = partial + lines[0];
      partial = lines.pop() ?? "";
      for (const line of lines) {
        const chunk = (parseJson(line) as Frame | undefined)?.chunk;
        if (typeof chunk !== "string") return void exchange.resultOf(line, response.status);
        yield chunk;
      }
    }
    throw exchange.failure("ended the export early.");
  } finally {
    exchange.end();
  }
}

const PIECE_CHARS = 65_536;

/** Whole lines, found as a local import finds them, and gathered so that the server is not sent each alone. */
async function* piecesOf(source: Chunks): AsyncGenerator<string> {
  let piece = "";
  for await (const line of linesOf(source)) {
    piece += `${line}\n`;
    if (piece.length < PIECE_CHARS) continue;
    yield piece;
    piece = "";
  }
  if (piece) yield piece;
}

/** Sends an import as it is read. */
export async function upload(
  exchange: Exchange,
  source: Chunks,
  query: Record<string, string | undefined>,
): Promise<unknown> {
  const pieces = piecesOf(source);
  const encoder = new TextEncoder();
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      exchange.stopClock();
      try {
        const { done, value } = await pieces.next();
        if (done) controller.close();
        else controller.enqueue(encoder.encode(value));
        exchange.startClock();
      } catch (error) {
        exchange.end(toMemoryError(error, "invalid_input", "import: the source could not be read"));
      }
    },
  });
  try {
    // Unless redirects are ruled out, Node keeps a copy of the whole body to send again. Workers refuse that setting.
    const redirect = Object(globalThis).navigator?.userAgent === "Cloudflare-Workers" ? "manual" : "error";
    const init = { body, duplex: "half", redirect, window: null } as const;
    return await exchange.result(await exchange.post("import", init, query));
  } finally {
    exchange.end();
    pieces.return(undefined).catch(() => {});
  }
}
