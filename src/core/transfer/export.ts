import { localDate } from "../../extractors/text/zones.js";
import type { EntryKind } from "../api/records.js";
import { type Patches, toThread } from "../bookkeeping.js";
import { documentGroup, fromRow, type StoredEntry, threadGroup } from "../entries.js";
import { scan } from "../pace.js";
import { type Query, readerOf } from "../reading.js";
import { assertOpen, type ScopeContext } from "../runtime.js";
import type { Row } from "../store.js";
import { canonicalLine, EXPORT_VERSION } from "./format.js";

function rowsOf(context: ScopeContext, query: Query): AsyncGenerator<Row> {
  assertOpen(context.runtime);
  return scan(context, query);
}

export async function* exportJsonl(context: ScopeContext): AsyncGenerator<string> {
  // A store that cannot be read must fail before anything looks like an export.
  await readerOf(context.runtime.store, context.name)({ kinds: ["thread"], limit: 1 });
  yield `${JSON.stringify({ format: "recallkit", version: EXPORT_VERSION })}\n`;
  let records = 0;
  // Threads and patches can be made again after a forget, so they go before the tombstones that would bar them.
  // All three precede the entries, so that an import that is cut short has them.
  for (const kind of ["thread", "patches", "tombstone"]) {
    for await (const row of rowsOf(context, { kinds: [kind] })) {
      records++;
      // A checkpoint vouches for messages that an import may leave out.
      const { checkpoint: _checkpoint, ...data } = JSON.parse(row.data);
      yield canonicalLine(kind, { ...data, ...(kind === "tombstone" && { id: row.id }) });
    }
  }
  for (const kind of ["message", "passage", "summary", "memory", "action"] satisfies EntryKind[]) {
    for await (const row of rowsOf(context, { kinds: [kind] })) {
      const { scope: _scope, ...entry } = fromRow(context.name, row);
      records++;
      yield canonicalLine("entry", entry);
    }
  }
  // A document's record says that all its passages are there, so it follows them.
  for await (const row of rowsOf(context, { kinds: ["document"] })) {
    records++;
    yield canonicalLine("document", JSON.parse(row.data));
  }
  yield canonicalLine("end", { records });
}

function listItem(entry: StoredEntry, timeZone: string): string {
  const day = (at: string): string => localDate(Date.parse(at), entry.timeZone ?? timeZone);
  const details = [
    day(entry.at),
    entry.speaker ?? (entry.kind === "message" ? entry.role : undefined),
    entry.kind === "summary" ? "summary" : entry.type,
    entry.pinned && "pinned",
    entry.eventAt && `happened ${entry.eventAt}`,
    entry.supersededAt && `superseded ${day(entry.supersededAt)}`,
    entry.heading,
  ];
  const text = `${entry.title && entry.kind === "memory" ? `**${entry.title}**: ` : ""}${entry.text}`;
  return `- _${details.filter(Boolean).join(", ")}_: ${text.replaceAll("\n", "\n  ")}\n`;
}

export async function* exportMarkdown(context: ScopeContext): AsyncGenerator<string> {
  const { name, timeZone } = context;
  async function* section(heading: (first: StoredEntry) => string, query: Query): AsyncGenerator<string> {
    let opened = false;
    for await (const row of rowsOf(context, query)) {
      const entry = fromRow(name, row);
      if (!opened) yield `\n## ${heading(entry)}\n\n`;
      opened = true;
      yield listItem(entry, timeZone);
    }
  }

  yield `# Memory of ${name}\n`;
  yield* section(() => "Memories", { kinds: ["memory"] });
  for await (const row of rowsOf(context, { kinds: ["thread"] })) {
    const { id } = toThread(name, row);
    const spans = [{ group: threadGroup(id) }];
    yield* section(() => `Thread ${id}`, { kinds: ["message", "summary"], spans, order: "position" });
    yield* section(() => `Actions of thread ${id}`, { kinds: ["action"], spans });
  }
  for await (const { id } of rowsOf(context, { kinds: ["document"] })) {
    const spans = [{ group: documentGroup(id) }];
    yield* section(({ title, source }) => `Document ${title ?? source}`, {
      kinds: ["passage"],
      spans,
      order: "position",
    });
  }
  for await (const row of rowsOf(context, { kinds: ["patches"] })) {
    for (const { heading, content, appended } of (JSON.parse(row.data) as Patches).sections) {
      yield `\n## Briefing: ${heading}\n\n${[content, appended].filter(Boolean).join("\n")}\n`;
    }
  }
}
