export const MEMORY_TYPES = [
  "fact",
  "preference",
  "decision",
  "plan",
  "procedure",
  "learning",
  "context",
  "event",
] as const;
export type MemoryType = (typeof MEMORY_TYPES)[number];

/** What a memory is about. */
export const CATEGORIES = [
  "health",
  "diet",
  "instruction",
  "identity",
  "home",
  "people",
  "work",
  "project",
  "decision",
  "belongings",
  "habit",
  "taste",
  "plan",
  "passing",
  "event",
] as const;
export type Category = (typeof CATEGORIES)[number];

export type Role = "user" | "assistant" | "system" | "tool";

/** An earlier turn of the same conversation. */
export interface Turn {
  role: Role;
  text: string;
  speaker?: string;
}

/** What an extractor knows about the text that it is given. */
export interface ExtractContext {
  role: Role;
  speaker?: string;
  /** When the text was said. Relative dates are resolved against it. */
  at: Date;
  /** An IANA name. */
  timeZone: string;
  /** The turns before, oldest first. */
  previous?: readonly Turn[];
}

/** What a fact asserts, in any language: `{ attribute: "home", value: "Porto" }`. Case, accents and word order do not count. */
export interface Claim {
  /** Whom or what it is about. Default: the speaker. */
  subject?: string;
  /** Claims compete when their subjects and attributes are the same. A denial of "*" challenges whatever names its value. */
  attribute: string;
  /** A denial of "*" denies every value. */
  value?: string;
  /** What the value is limited to, such as "billing". Claims in different contexts stand side by side. */
  context?: string;
  /** The value does not hold. */
  denied?: boolean;
  /** The attribute holds several values at once, as allergies do. Default: a new value replaces the last. */
  many?: boolean;
  /** It was said as a change, and so also overrules another speaker. */
  changed?: boolean;
  /** It challenges what it would else replace. */
  unsure?: boolean;
}

/** One statement worth keeping, as an extractor returns it. */
export interface Fact {
  /** A whole statement that makes sense alone. */
  text: string;
  /** Default: "fact". */
  type?: MemoryType;
  tags?: string[];
  /** From 0 to 1. Default: 0.8. */
  confidence?: number;
  /** A local date at its precision: "2024", "2024-03" or "2024-03-28". Default: read from the text. */
  eventAt?: string;
  /** When it stops being current, ISO 8601. Default: never. */
  expiresAt?: string;
  /** Its heading in the profile. Default: judged from the text when it is shown. */
  category?: Category;
  /** The positions in `context.previous` of the turns that it takes words from. Forgetting one of them reaches it. */
  restsOn?: number[];
  /** How much it matters, from 0 to 1. Default: 0.5. */
  importance?: number;
  /** What it asserts, by which it replaces other facts. Default: read from the text, if that is English. */
  claims?: Claim[];
  /** The words of the message that state it, verbatim; `forget` cuts their sentence. Default: the closest sentence. */
  quote?: string;
}

export interface ExtractedFact extends Fact {
  type: MemoryType;
  tags: string[];
  confidence: number;
  quote: string;
}

/** Pure and synchronous. One that throws costs its own facts only. */
export type Extractor = (text: string, context: ExtractContext) => Fact[];

export interface ExtractLimits {
  /** Shorter assistant messages yield nothing. Default: 50. */
  minAssistantChars?: number;
  /** Default: 8. */
  minFactChars?: number;
  /** Default: 5. The most confident and important are kept, in the order said. */
  maxFactsPerMessage?: number;
}

/** A statement and who made it. "I" is the speaker; the assistant's "you" is the user. */
export interface Statement {
  text: string;
  role?: Role;
  speaker?: string;
}

/** How a later statement bears on an earlier one. */
export type LinkType = "replaces" | "enriches" | "confirms" | "challenges";

export interface Entity {
  name: string;
  kind: "name" | "path" | "identifier";
}
