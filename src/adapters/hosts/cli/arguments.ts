import { text as readAll } from "node:stream/consumers";
import { InvalidArgumentError, Option } from "commander";
import { field } from "../../../core/fields.js";
import { isTime } from "../../../core/time.js";

/** An unset shell variable gives a blank, which must not fall back to a default. */
export function nonBlank(value: string): string {
  if (!value.trim()) throw new InvalidArgumentError("It must not be blank.");
  return value;
}

export function wholeNumber(value: string): number {
  if (!/^\d{1,15}$/.test(value)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(value);
}

export function share(value: string): number {
  if (!(Number(nonBlank(value)) >= 0 && Number(value) <= 1)) throw new InvalidArgumentError("It must be from 0 to 1.");
  return Number(value);
}

export function days(value: string): number {
  if (!/^[\d.]+$/.test(value) || !field.days.safeParse(Number(value)).success)
    throw new InvalidArgumentError("It must be a number of days above 0, and at most 365000.");
  return Number(value);
}

export function time(value: string): string {
  if (!isTime(value as unknown)) throw new InvalidArgumentError("Write it as 2024-03-28 or 2024-03-28T09:30.");
  return value;
}

/** An option that can be repeated, or given a list with commas. */
export function listOption(flags: string, description: string, choices?: readonly string[]): Option {
  const help = choices ? `${description}: ${choices.join(", ")}` : description;
  return new Option(flags, help).argParser((value, previous: string[] | undefined) => {
    const items = value.split(",").map((item) => nonBlank(item).trim());
    if (choices && items.some((item) => !choices.includes(item))) {
      throw new InvalidArgumentError(`Allowed choices are ${choices.join(", ")}.`);
    }
    return [...(previous ?? []), ...items];
  });
}

/** The words of the command line as one text. A lone "-" reads standard input. */
export async function textOf(words: string[]): Promise<string> {
  return words.length === 1 && words[0] === "-" ? (await readAll(process.stdin)).trim() : words.join(" ");
}
