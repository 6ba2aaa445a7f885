import type { ByteSource } from "./bytes.js";

/** Reads a file's text from its start, with "\n" line ends and no byte-order mark. Can be called again. */
export type TextSource = (onRead?: (bytes: number) => void) => AsyncGenerator<string>;

/** Bytes 0x80 to 0x9F, which some Node.js releases decode as Latin-1 even when asked for Windows-1252. */
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

function decoderFor(encoding: string): (bytes?: Buffer) => string {
  const decoder = new TextDecoder(encoding);
  if (decoder.encoding !== "windows-1252") return (bytes) => decoder.decode(bytes, { stream: bytes !== undefined });
  return (bytes) =>
    bytes?.toString("latin1").replace(/[\x80-\x9f]/g, (c) => WINDOWS_1252.charAt(c.charCodeAt(0) - 0x80)) ?? "";
}

export function textSource(source: ByteSource, encoding: string): TextSource {
  return async function* (onRead) {
    const decode = decoderFor(encoding);
    let afterReturn = false;
    for await (const bytes of source(onRead)) {
      // `copy a + b` on Windows ends a file with Ctrl-Z, and a crash can leave a run of NULs where a log was to grow.
      const text = decode(bytes)
        .replaceAll("\x1a", "")
        .replace(/\0{2,}/g, "\n");
      if (text) {
        yield (afterReturn && text.startsWith("\n") ? text.slice(1) : text).replace(/\r\n?/g, "\n");
        afterReturn = text.endsWith("\r");
      }
    }
    yield decode();
  };
}

/** The text up to the first chunk that takes it past `limit` characters. */
export async function readUpTo(text: TextSource, limit: number): Promise<string> {
  let whole = "";
  for await (const chunk of text()) {
    whole += chunk;
    if (whole.length > limit) break;
  }
  return whole;
}
