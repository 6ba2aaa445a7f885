import { useState } from "preact/hooks";
import type { Entry, Receipt } from "../../../../../core/api/records.js";
import type { Mark } from "../../protocol.js";
import { authorOf, moment, number } from "../words.js";

/** What is shown of a long text at first, around its first mark. */
const EXCERPT = { chars: 700, lead: 200 };

/** Stored text, with some stretches marked as found, or as about to go. */
export function Text({ text, marks = [], as: Tag = "mark" }: { text: string; marks?: Mark[]; as?: "mark" | "del" }) {
  const [isWhole, setWhole] = useState(false);
  const isCut = !isWhole && text.length > EXCERPT.chars + EXCERPT.lead;
  const from = isCut ? Math.max(0, (marks[0]?.[0] ?? 0) - EXCERPT.lead) : 0;
  const to = isCut ? Math.max(from + EXCERPT.chars, marks.at(-1)?.[1] ?? 0) : text.length;
  return (
    <p class="text" dir="auto">
      {from > 0 && "…"}
      {marks.map(([start, end], index) => [
        text.slice(marks[index - 1]?.[1] ?? from, start),
        <Tag key={start}>{text.slice(start, end)}</Tag>,
      ])}
      {text.slice(marks.at(-1)?.[1] ?? from, to)}
      {to < text.length && "… "}
      {(from > 0 || to < text.length) && (
        <button type="button" class="link" onClick={() => setWhole(true)}>
          Show all
        </button>
      )}
    </p>
  );
}

export const Turn = ({ entry, marks }: { entry: Entry; marks?: Mark[] }) => (
  <div class={`turn ${entry.role ?? ""}`}>
    <div class="meta">
      <b>{authorOf(entry)}</b>
      {entry.heading && <span>{entry.heading}</span>}
      <time dateTime={entry.at}>{moment(entry.at)}</time>
    </div>
    <Text text={entry.text} marks={marks} />
  </div>
);

export const Budget = ({ receipt: { tokens, maxTokens } }: { receipt: Receipt }) => (
  <span class="budget">
    <progress aria-label="Share of the budget" value={tokens} max={maxTokens} />
    {number(tokens)} of {number(maxTokens)} tokens
  </span>
);

function styleOf(line: string): string | undefined {
  if (/^<\/?[\w-]+>$/.test(line)) return "wrapper";
  return line.startsWith("- ") ? "item" : /^#|:$/.test(line) ? "title" : undefined;
}

/** A block, character for character. */
export const Block = ({ text }: { text: string }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it
  <pre class="block" tabIndex={0}>
    {text.split(/(?<=\n)/).map((line, index) => (
      <span key={index} class={styleOf(line.trim())}>
        {line}
      </span>
    ))}
  </pre>
);
