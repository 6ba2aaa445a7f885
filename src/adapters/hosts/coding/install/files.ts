import { readFile, rm } from "node:fs/promises";
import { messageOf } from "../../../../core/errors.js";
import { parseJson } from "../../../../core/json.js";
import { type Fields, isFields } from "../../../importers/json/record.js";
import { replaceFile } from "../../cli/config-file.js";
import { EXIT, Exit } from "../../cli/exit.js";

/** A change to one of a host's files. All are worked out before any is made, so that a refusal changes nothing. */
export interface Edit {
  file: string;
  /** What is added or removed, for people to read. */
  what: string;
  before: string;
  /** "" deletes the file. */
  after: string;
}

export const refusal = (file: string, problem: string): Exit =>
  new Exit(EXIT.failed, `${file} ${problem}. Nothing was changed; mend it and run this again`);

export function textOf(file: string): Promise<string> {
  return readFile(file, "utf8").catch((error: NodeJS.ErrnoException) =>
    error.code === "ENOENT" ? "" : Promise.reject(refusal(file, `cannot be read (${messageOf(error)})`)),
  );
}

/** Changes the object under one key of a JSON file, and keeps the file's other keys, their order and its indentation. */
export async function jsonEdit(
  file: string,
  what: string,
  key: string,
  change: (old: Fields) => Fields,
): Promise<Edit> {
  const before = await textOf(file);
  const fields = parseJson(before.trim() || "{}");
  if (!isFields(fields)) throw refusal(file, "is not a JSON object");
  const old = fields[key] ?? {};
  if (!isFields(old)) throw refusal(file, `has a "${key}" that is not an object`);
  const changed = change(old);
  if (JSON.stringify(changed) === JSON.stringify(old)) return { file, what, before, after: before };
  const indent = /^[ \t]+(?=")/m.exec(before)?.[0] ?? "  ";
  const text = JSON.stringify(
    { ...fields, [key]: Object.keys(changed).length > 0 ? changed : undefined },
    null,
    indent,
  );
  const after = `${text}\n`.replaceAll("\n", before.includes("\r\n") ? "\r\n" : "\n");
  return { file, what, before, after: text === "{}" ? "" : after };
}

/** Makes the edits that change anything, and gives those. */
export async function applyEdits(edits: readonly Edit[]): Promise<Edit[]> {
  const made = edits.filter(({ before, after }) => before !== after);
  for (const { file, after } of made) await (after === "" ? rm(file) : replaceFile(file, after));
  return made;
}
