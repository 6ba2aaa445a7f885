import * as z from "zod";
import { isTimeZone } from "../extractors/text/zones.js";
import { MEMORY_TYPES } from "../extractors/types.js";
import type { MetadataFilter } from "./api/inputs.js";
import { ENTRY_KINDS, type Metadata, type Time } from "./api/records.js";
import { MemoryError } from "./errors.js";
import { unknownOptions } from "./suggest.js";
import { isPartialDate, isTime } from "./time.js";

export const LIMITS = {
  messagesPerCall: 10_000,
  messageChars: 4_000_000,
  documentChars: 20_000_000,
  memoryChars: 100_000,
  metadataChars: 100_000,
  results: 10_000,
};

/** NUL and unpaired surrogates, which databases refuse or alter. */
export const UNSTORABLE = /[\0\p{Surrogate}]/gu;

const label = (max: number) =>
  z
    .string()
    .min(1)
    .max(max)
    .refine((text) => text.search(UNSTORABLE) < 0, "must not hold NUL or unpaired surrogates");

function isMetadata(value: unknown): boolean {
  if (typeof value !== "object" || value === null || Symbol.iterator in value) return false;
  try {
    const json = JSON.stringify(value);
    return json.startsWith("{") && json.length <= LIMITS.metadataChars;
  } catch {
    return false;
  }
}

export const callable = <Fn>() => z.custom<Fn>((value) => typeof value === "function", "must be a function");

export const withMethods = <Port>(...methods: string[]) =>
  z.custom<Port>(
    (value) => methods.every((method) => typeof Object(value)[method] === "function"),
    `must be an object with ${methods.map((method) => `${method}()`).join(", ")}`,
  );

const scalar = z.union([z.string(), z.number(), z.boolean(), z.null()]);
const wanted = z.union([scalar, z.array(scalar).max(1000)]);

/** Checked in place, since a copy would lose a name such as "__proto__", and with it a condition. */
const metadataFilter = z
  .custom<MetadataFilter>(isMetadata, "must be an object of names and values")
  .superRefine((filter, context) => {
    const conditions = Object.entries(filter);
    if (conditions.length > 20) context.addIssue("must have at most 20 names");
    for (const [name] of conditions.filter(([, value]) => !wanted.safeParse(value).success)) {
      const message = "must be a string, a number, a boolean or null, or a list of at most 1000 of them";
      context.addIssue({ code: "custom", path: [name], message });
    }
  });

const count = z.number().int().min(0);

/** The building blocks of every input schema. */
export const field = {
  scope: label(256),
  prefix: z.union([z.literal(""), label(256)], "must be the start of a scope's name"),
  id: label(500),
  speaker: label(256),
  source: label(4000),
  title: z.string().max(1000),
  tags: z.array(label(200)).max(100),
  type: z.enum(MEMORY_TYPES),
  kind: z.enum(ENTRY_KINDS),
  origin: z.enum(["user", "cron", "heartbeat", "worker"]),
  text: z.string().max(LIMITS.messageChars),
  memoryText: z.string().max(LIMITS.memoryChars).regex(/\S/, "must not be blank"),
  time: z.custom<Time>(isTime, 'must be a Date or an ISO 8601 string, such as "2024-03-28T09:30:00Z"'),
  eventAt: z.custom<Time>(
    (value) => isPartialDate(value) || isTime(value),
    'must be a date such as "2024", "2024-03" or "2024-03-28"',
  ),
  timeZone: z.string().max(64).refine(isTimeZone, 'must be an IANA time zone, such as "Europe/Lisbon"'),
  metadata: z.custom<Metadata>(isMetadata, `must be a JSON object of at most ${LIMITS.metadataChars} characters`),
  metadataFilter,
  /** Metadata that serves as its own filter. */
  scalars: z.record(z.string(), scalar),
  share: z.number().min(0).max(1),
  count,
  days: z.number().positive().max(365_000),
  limit: count.max(LIMITS.results),
  duration: z
    .number()
    .min(0)
    .max(2 ** 31 - 1),
};

const describeIssue: z.core.$ZodErrorMap = (issue) =>
  issue.code === "unrecognized_keys" && issue.inst instanceof z.ZodObject
    ? unknownOptions(issue.keys, Object.keys(issue.inst.shape))
    : undefined;

/** Checks an input, and names the field at fault. `name` is the argument's name in the error. */
export function parse<Output>(schema: z.ZodType<Output>, value: unknown, name: string): Output {
  const result = schema.safeParse(value, { error: describeIssue });
  if (result.success) return result.data;
  const problems = result.error.issues.slice(0, 3).map(({ path, message }) => {
    const steps = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${String(step)}`));
    return `${name}${steps.join("")}: ${message}`;
  });
  throw new MemoryError("invalid_input", problems.join("; "));
}

/** The defaults, overridden by the options that are set. */
export function withDefaults<Options extends object>(
  defaults: Partial<Options> | undefined,
  options: Options,
): Options {
  const set = Object.entries(options).filter(([, value]) => value !== undefined);
  return { ...defaults, ...Object.fromEntries(set) } as Options;
}
