import crypto from "node:crypto";
import { sha256 as scriptedSha256 } from "@noble/hashes/sha2";

// Indexes hold hashes, because SQLite keeps pieces of deleted index entries as the boundaries between pages.

/** Node's own hash is many times faster, but loading it takes longer than this many hashes, which a hook stays below. */
let scriptedHashes = 100;

function sha256(text: string): string {
  if (scriptedHashes > 0) {
    scriptedHashes--;
    return Buffer.from(scriptedSha256(Buffer.from(text))).toString("base64");
  }
  // The one-shot call, which came in Node 20.12, takes a third of the time.
  return crypto.hash?.("sha256", text, "base64") ?? crypto.createHash("sha256").update(text).digest("base64");
}

export const labelHash = (label: string): string => sha256(label).slice(0, 16);

/** Five bits as a digit or a lower-case letter. */
function digit(bits: number): number {
  const value = bits & 31;
  return value + (value < 10 ? 48 : 87);
}

const sixDigits = (n: number): string =>
  String.fromCharCode(
    digit(n >>> 27),
    digit(n >>> 22),
    digit(n >>> 17),
    digit(n >>> 12),
    digit(n >>> 7),
    digit(n >>> 2),
  );

/** The scope's number, then 60 bits of the term. A collision could only add a candidate from the same scope. */
export function termToken(sid: number, term: string): string {
  let a = 0x811c9dc5;
  let b = 0x9e3779b9;
  for (let index = 0; index < term.length; index++) {
    const code = term.charCodeAt(index);
    a = Math.imul(a ^ code, 0x85ebca6b);
    b = Math.imul(b ^ code, 0xc2b2ae35);
    a ^= a >>> 15;
    b = (b ^ (b >>> 13)) + a;
  }
  return `${sid}x${sixDigits(Math.imul(a, 0x27d4eb2f))}${sixDigits(Math.imul(b, 0x165667b1))}`;
}
