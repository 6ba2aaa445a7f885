import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { Decompress } from "fzstd";
import { Unreadable } from "./job.js";

/** Reads a file's content from its start, and says how far into the file that is. Can be called again. */
export type ByteSource = (onRead?: (bytes: number) => void) => AsyncGenerator<Buffer>;

const CHUNK_BYTES = 1 << 16;

async function compressionOf(path: string): Promise<"gzip" | "zstd" | undefined> {
  const file = await open(path);
  try {
    const magic = (await file.read(Buffer.alloc(4), 0, 4, 0)).buffer.toString("hex");
    return magic.startsWith("1f8b") ? "gzip" : magic === "28b52ffd" ? "zstd" : undefined;
  } finally {
    await file.close();
  }
}

async function* unzstd(file: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const ready: Buffer[] = [];
  const stream = new Decompress((bytes) => void ready.push(Buffer.from(bytes)));
  const push = (bytes: Uint8Array, isLast: boolean): Buffer[] => {
    try {
      stream.push(bytes, isLast);
    } catch {
      throw new Unreadable("The zstd file is damaged or cut off");
    }
    return ready.splice(0);
  };
  for await (const chunk of file) yield* push(chunk, false);
  yield* push(new Uint8Array(), true);
}

/** A file that is compressed with gzip or zstd gives what it holds. */
export async function byteSource(path: string, signal?: AbortSignal): Promise<ByteSource> {
  const compression = await compressionOf(path);
  return async function* (onRead) {
    const file = createReadStream(path, { highWaterMark: CHUNK_BYTES });
    // The loop below gets the pipeline's errors.
    const gunzip = () => pipeline(file, createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
    try {
      for await (const chunk of compression === "gzip" ? gunzip() : compression ? unzstd(file) : file) {
        signal?.throwIfAborted();
        yield chunk as Buffer;
        onRead?.(file.bytesRead);
      }
    } catch (error) {
      const isZlibError = String((error as NodeJS.ErrnoException).code).startsWith("Z_");
      throw isZlibError ? new Unreadable("The gzip file is damaged or cut off") : error;
    }
  };
}

/** The content up to the first chunk that takes it to `limit` bytes. */
export async function bytesUpTo(bytes: ByteSource, limit: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of bytes()) {
    chunks.push(chunk);
    length += chunk.length;
    if (length >= limit) break;
  }
  return Buffer.concat(chunks);
}
