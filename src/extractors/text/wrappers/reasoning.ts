import { matchAt, replaceSpans, type Span } from "../spans.js";

const NAME = "think(?:ing)?|thought|reasoning|scratchpad";
/** A tag that opens or closes reasoning, in the spellings that models use, or a code fence. */
const MARK = new RegExp(
  String.raw`(?:<|◁|\[(?=/?THINK\]))(/?)(?:${NAME})[>▷\]]|<\|channel\|>analysis<\|message\|>|(<\|channel\|>final<\|message\|>)|^ {0,3}\x60{3}`,
  "gim",
);

/**
 * A reply without the reasoning that a model wrote into it. Reasoning begins a line, outside code. At the start of the
 * reply it may lack its closing tag, when it was cut off, or its opening one, which some chat templates supply.
 */
export function withoutReasoning(reply: string): string {
  const spans: Span[] = [];
  let open: number | undefined;
  let [fenced, mentioned] = [false, false];
  for (let match = matchAt(MARK, reply, 0); match; match = MARK.exec(reply)) {
    const { index, 0: mark } = match;
    const beginsLine = index === (spans.at(-1)?.[1] ?? 0) || reply.charAt(index - 1) === "\n";
    if (mark.endsWith("`")) {
      if (open === undefined) fenced = !fenced;
    } else if (fenced || reply.charAt(index - 1) === "`") {
      mentioned = true;
    } else if (!match[1] && !match[2]) {
      if (beginsLine) open ??= index;
      else mentioned = true;
    } else {
      const endsLine = /^[\r\n]/.test(reply.charAt(MARK.lastIndex));
      const start = open ?? (spans.length === 0 && !mentioned && (beginsLine || endsLine) ? 0 : undefined);
      if (start !== undefined)
        spans.push([start, MARK.lastIndex + (matchAt(/\s*/y, reply, MARK.lastIndex)?.[0].length ?? 0)]);
      open = undefined;
    }
  }
  if (open === 0) return "";
  return spans.length > 0 ? replaceSpans(reply, spans, "").trim() : reply;
}
