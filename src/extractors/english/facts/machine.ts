import { pattern } from "../patterns.js";

/** Rules read no more of a line than this. */
export const LINE_HEAD = 1000;

const FENCE = /^(?:```|~~~)/;
const MARKUP = /^(?:[>|{}<$]\D|#{1,6} |#!|#include|\/\/|\/\*|\*\/|--|\+\+\+|@@|\[["{])/;
const TIMESTAMPED =
  /^(?:\[[^\]]{0,40}\d\d:\d\d|\d{4}-\d\d-\d\d[T ]\d|\d\d:\d\d:\d\d|\w{3} +\d\d? \d\d:\d\d:|[\d/.]{6,10},? \d\d?:\d\d)/;
const DIAGNOSTIC = pattern`^(?:at \S+ \(|traceback |file "|npm (?:err|warn)|
  \[?(?:info|warn|warning|error|debug|fatal|trace)[\]:]|[\w.]{0,60}(?:error|exception):)`;
const LOG_LEVEL = /^(?:INFO|WARN|WARNING|ERROR|DEBUG|FATAL|TRACE|FAIL|PASS)\b/;
const STATEMENT = pattern`^(?:(?:const|let|var) \w+ ?[=:]|(?:def|function|func|fn) \w+\(|import \S+(?:$| from | as )|
  from \S+ import |export \w+=|\S+ = \S+[[(]|[\w-]+: [^ ]+;$|[\w.]{1,60}\(.*\)$)|(?:[{}]|\);|\) =>.{0,200}|[=(].{0,200};)$`;
const HEADER = /^(?:content-\w+|user-agent|cache-control|accept(?:-\w+)?|authorization|set-cookie|x-[\w-]+): /i;
const INDENTED = /^(?: {4}|\t)\s*[^\s*•\d-]|^ {2,3}[\w-]+:(?: |$)/;
const TURN = /^(?:user|assistant|human|ai|bot|customer|agent|interviewer|person \w|speaker \w|[abq]): /i;
const MACHINE_LINES = [MARKUP, TIMESTAMPED, DIAGNOSTIC, LOG_LEVEL, STATEMENT, HEADER, TURN];

/** A line of code, of a log, of a table, of a quoted reply or of a pasted dialogue. */
export function isMachineLine(line: string): boolean {
  const head = line.trim().slice(0, LINE_HEAD);
  return head !== "" && (INDENTED.test(line) || MACHINE_LINES.some((kind) => kind.test(head)));
}

/** Spaces in place of the text, so that later offsets hold. */
export const blank = (text: string) => " ".repeat(text.length);

/** The text with fenced code and machine lines blanked. */
export function withoutCode(text: string): string {
  let fenced = false;
  const keep = (line: string) => {
    const isFence = FENCE.test(line.trimStart());
    const closesAtOnce = line.lastIndexOf("```") > line.indexOf("```") + 2;
    if (isFence && !closesAtOnce) fenced = !fenced;
    return isFence || fenced || isMachineLine(line) ? blank(line) : line;
  };
  return text.split("\n").map(keep).join("\n");
}
