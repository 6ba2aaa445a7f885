import { InvalidArgumentError, Option } from "commander";
import type { MetadataFilter } from "../../../core/api/inputs.js";
import type { Metadata } from "../../../core/api/records.js";
import { parseJson } from "../../../core/json.js";
import { isFields } from "../../../extractors/text/messages.js";

const FLAGS = "--metadata <name=value>";

/** The fields of a JSON object, or the one of "name=value". */
function fieldsIn(argument: string, read: (text: string) => unknown): [string, unknown][] {
  const json = parseJson(argument);
  if (isFields(json)) return Object.entries(json);
  const [, name, text] = /^([^={]+)=(.*)$/s.exec(argument) ?? [];
  // An unset shell variable gives a blank.
  if (!name?.trim() || !text?.trim()) throw new InvalidArgumentError("Write it as name=value, or as a JSON object.");
  return [[name, read(text)]];
}

/** A shell has only text, so "42" also stands for the number, and "true" for the boolean. */
function readingsOf(text: string): unknown[] {
  const value = parseJson(text);
  return /^(?:true|false|null)$/.test(text) || (typeof value === "number" && String(value) === text)
    ? [text, value]
    : [text];
}

/** Metadata to store. Only a JSON object gives values that are not text. */
export const metadataOption = (): Option =>
  new Option(FLAGS, "label it; repeat it, or give a JSON object").argParser(
    (argument, previous: Metadata | undefined) =>
      ({ ...previous, ...Object.fromEntries(fieldsIn(argument, String)) }) as Metadata,
  );

/** Metadata to look for. A name that is repeated may have any of its values. */
export const metadataFilterOption = (description: string): Option =>
  new Option(FLAGS, description).argParser((argument, previous: MetadataFilter | undefined) => {
    const filter = new Map<string, unknown>(Object.entries(previous ?? {}));
    for (const [name, values] of fieldsIn(argument, readingsOf))
      filter.set(name, [filter.get(name) ?? [], values].flat());
    return Object.fromEntries(filter) as MetadataFilter;
  });
