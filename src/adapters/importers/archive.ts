import { posix } from "node:path";
import type { Readable } from "node:stream";
import { promisify } from "node:util";
import type { Entry, Options, ZipFile } from "yauzl";
import { messageOf } from "../../core/errors.js";
import type { ByteSource } from "./bytes.js";
import { UnknownFormat, Unreadable } from "./job.js";

/** Where ChatGPT and claude.ai put the conversations. A large export has them in numbered parts. */
const CONVERSATIONS = /^conversations(?:[-_]\d+)?\.json$/;

const damaged = (error: unknown) => new Unreadable(`The ZIP archive is damaged or cut off (${messageOf(error)})`);

function entriesOf(zip: ZipFile): Promise<Entry[]> {
  const entries: Entry[] = [];
  return new Promise((resolve, reject) => {
    zip.on("entry", (entry: Entry) => entries.push(entry));
    zip.on("end", () => resolve(entries)).on("error", reject);
  });
}

function sourceOf(zip: ZipFile, entry: Entry, signal?: AbortSignal): ByteSource {
  return async function* () {
    try {
      for await (const chunk of await promisify<Entry, Readable>(zip.openReadStream).call(zip, entry)) {
        signal?.throwIfAborted();
        yield chunk as Buffer;
      }
    } catch (error) {
      throw signal?.aborted ? error : damaged(error);
    }
  };
}

/** The conversations in an export's ZIP. They are read from the archive, and nothing is unpacked to disk. */
export async function* exportParts(path: string, signal?: AbortSignal): AsyncGenerator<ByteSource> {
  const { default: yauzl } = await import("yauzl");
  const fail = (error: unknown) => Promise.reject(damaged(error));
  const zip = await promisify<string, Options, ZipFile>(yauzl.open)(path, { autoClose: false }).catch(fail);
  try {
    const parts = (await entriesOf(zip).catch(fail)).filter(({ fileName }) =>
      CONVERSATIONS.test(posix.basename(fileName)),
    );
    if (parts.length === 0) {
      throw new UnknownFormat("It is a ZIP archive without a conversations.json. Unzip it and import the folder");
    }
    if (parts.some((part) => part.isEncrypted()))
      throw new Unreadable("The ZIP archive has a password. Unzip it first");
    for (const part of parts) yield sourceOf(zip, part, signal);
  } finally {
    zip.close();
  }
}
