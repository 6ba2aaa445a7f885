import { basename } from "node:path";
import type { Entry, Hit, Pack, ReceiptItem, Thread } from "../../../core/api/records.js";
import { zoneOffsetMs } from "../../../extractors/text/zones.js";
import { count, oneLine, table } from "./output.js";

const PREVIEW_CHARS = 300;
const SIGNALS_SHOWN = 4;

function localTime(at: string, timeZone: string): string {
  const ms = Date.parse(at);
  return new Date(ms + zoneOffsetMs(ms, timeZone)).toISOString().slice(0, 16).replace("T", " ");
}

function describe(entry: Entry): string {
  const what = entry.kind === "message" ? (entry.speaker ?? entry.role) : entry.type;
  const marks = [entry.pinned && "pinned", entry.supersededAt && "superseded"].filter(Boolean);
  return oneLine(`${what ?? entry.kind}${marks.length > 0 ? ` (${marks.join(", ")})` : ""}`, 40);
}

function preview({ kind, source, heading, text }: Entry): string {
  const place = kind === "passage" ? [basename(source ?? ""), heading].filter(Boolean).join(" > ") : "";
  return `${place && `[${oneLine(place, 80)}] `}${oneLine(text, PREVIEW_CHARS)}`;
}

/** One row an entry: its score if it has one, id, time, kind and the start of its text. */
export function entryTable(entries: (Entry & { score?: number })[], timeZone: string, indent = ""): string {
  const rows = entries.map((entry) => [
    ...(entry.score === undefined ? [] : [entry.score.toFixed(2)]),
    oneLine(entry.id),
    localTime(entry.at, timeZone),
    describe(entry),
    preview(entry),
  ]);
  return table(rows, indent);
}

/** A long hit is shown by the part that matches. */
export async function hitTable(hits: Hit[], query: string, timeZone: string): Promise<string> {
  const [{ matchingPassage }, { termsOf }] = await Promise.all([
    import("../../../recall/passage.js"),
    import("../../../extractors/text/terms.js"),
  ]);
  const weights = new Map(termsOf(query).map((term) => [term, 1]));
  const shown = hits.map((hit) => ({ ...hit, text: matchingPassage(hit.text, weights, PREVIEW_CHARS) || hit.text }));
  return entryTable(shown, timeZone);
}

export function threadTable(threads: Thread[], timeZone: string): string {
  return table(
    threads.map(({ id, lastAt, messageCount }) => [
      localTime(lastAt, timeZone),
      count(messageCount, "message"),
      oneLine(id),
    ]),
  );
}

/** Whole messages. Their lines are indented, so that none can pass for the start of another. */
export function transcript(messages: Entry[], timeZone: string): string {
  const heading = (message: Entry) =>
    `${localTime(message.at, timeZone)}  ${describe(message)}  ${oneLine(message.id)}`;
  return messages.map((message) => `${heading(message)}\n${message.text.replace(/^(?=.)/gm, "    ")}`).join("\n\n");
}

/** Every field, then the whole text. */
export function entryDetails({ text, ...fields }: Entry): string {
  const shown = (value: unknown): string =>
    Array.isArray(value)
      ? value.map(shown).join(", ")
      : oneLine(typeof value === "string" ? value : JSON.stringify(value));
  const rows = Object.entries(fields).flatMap(([name, value]) => (shown(value ?? "") ? [[name, shown(value)]] : []));
  return `${table(rows)}\n\n${text}`;
}

function signalsOf({ signals = {} }: ReceiptItem): string {
  return Object.entries(signals)
    .sort(([, a], [, b]) => Math.abs(b) - Math.abs(a))
    .slice(0, SIGNALS_SHOWN)
    .map(([name, value]) => `${name} ${value.toFixed(2)}`)
    .join(", ");
}

/** A receipt holds no text, so `texts` gives that of the entries which were cut. */
export function receiptTable({ receipt, items }: Pack, texts: Map<string, string>): string {
  const textOf = (id: string) => oneLine(items.find((item) => item.id === id)?.text ?? texts.get(id) ?? "", 70);
  const row = (item: ReceiptItem, outcome: string, tokens = "") => [
    outcome,
    item.score.toFixed(2),
    tokens,
    oneLine(item.id),
    [textOf(item.id), item.signals && `(${signalsOf(item)})`].filter(Boolean).join("\n"),
  ];
  const rows = [
    ...receipt.chosen.map((item) => row(item, item.shortened ? "chosen, shortened" : "chosen", String(item.tokens))),
    ...receipt.cut.map((item) => row(item, `cut: ${item.reason}`)),
  ];
  const summary = table([
    ["result", receipt.reason],
    ["floor", receipt.minScore.toFixed(2)],
    ["tokens", `${receipt.tokens} of ${receipt.maxTokens}`],
    ["vectors", receipt.semantic ? "used" : "not used"],
    ["documents", receipt.documents ? "consulted" : "not consulted"],
    ["time", `${Math.round(receipt.durationMs)} ms`],
    ...receipt.faults.map(({ code, message }) => ["fault", oneLine(`${code}: ${message}`)]),
  ]);
  const heading = ["OUTCOME", "SCORE", "TOKENS", "ID", "TEXT (STRONGEST SIGNALS)"];
  return rows.length > 0 ? `${summary}\n\n${table([heading, ...rows])}` : summary;
}
