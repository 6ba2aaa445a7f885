import { firstChars } from "../text/slices.js";

const MAX_LINES = 3;
const MAX_LINE_CHARS = 200;
/** Of a longer output, this much of the start and of the end is read. */
const EDGE_CHARS = 20_000;

// biome-ignore lint/suspicious/noControlCharactersInRegex: terminal colour codes start with an escape
const COLOUR = /\x1b\[[\d;?]*[a-zA-Z]/g;

/** A line that names an error and says what it is. */
const NAMES_ERROR =
  /\b\w{0,40}(?:Error|Exception)\b(?: \[\w+\])?: \S|\b(?:error|ERROR|fatal|FATAL|panic)(?:\[[\w-]+\]| [A-Z]+\d+)?(?::|\]) +\S|^E {2,}\S|panicked at|undefined (?:reference|symbol)|^CMake Error|^Error Message: \S|\d+:\d+ +error +\S|command not found|: not found$|\.\w{1,5}:\d+(?::\d+)?:? (?!warning|note|in )\S+ \S|^[×✖✗] \S/;
const SOUNDS_WRONG =
  /\b(?:errors?|ERR|fail(?:ed|ure|s)?|cannot|can't|could not|couldn't|unable to|not found|no such|denied|refused|undefined|unknown|invalid|missing|timed out|segmentation fault|already in use|not recognized|unresolved|no rule|no targets|unsupported|does not exist|not installed|(?:is|are) pending)\b/i;
/** Stack frames, quoted source, warnings and the lines that runners add to every failure. */
const NOISE =
  /^(?:at |File "|Traceback|\d* *[|│]|> |[-=_*━─]{4,}|warn(?:ing)?\b|raise |throw |exit code|(?:process|command) exited|wall time|chunk id|original token|output:$|npm (?:ERR!|error) (?:code \d|path|command|workspace|location|lifecycle|a complete)|ELIFECYCLE|make(?:\[\d+\])?: \*\*\* \[|error: (?:\(none\)|could not compile|aborting|recipe|test failed))|\b(?:0|no) (?:errors?|fail\w+)\b|\bPASSED\b/i;
/** The same for every failure of a build tool, a linker or a test runner, whatever went wrong. */
const BOILERPLATE =
  /^(?:FAILURE: Build|BUILD FAIL|Build FAILED|Execution failed for task|\* (?:What went wrong|Try|Get more)|collect2:|(?:clang|cc)\S*: error: linker command|ninja: build stopped|-- Configuring incomplete|\d+ (?:Error\(s\)|tests completed|examples?,|runs?,)|Error Trace:|Failures:$|Failed! +-|test result:|FAIL(?:$|\t)|\[ERROR\] (?:Failed to execute goal|COMPILATION ERROR|To see|Re-run|For more|-> )|Errors while running CTest)/;
/** Gradle marks its causes as npm marks a script and Jest a line of source. */
const MARKED_CAUSE = /^> (?=error|Could not|Cannot|Failed|Unsupported|No |[\w.]+(?:Exception|Error))/;
/** A line whose error is told in the next. */
const HEADING =
  /^([^\n]{0,200}?(?:[a-z]Error|Exception|Error Message|CMake Error|panicked at)\b(?: [^\n]{0,200})?:)[ \t]*\r?\n\s*/gm;
/** What shows that a run failed where no exit code does. */
const FAILED =
  /\b[1-9]\d* (?:failed|failing|failures?|errors?)\b|^(?:FAIL(?:ED)?\b|--- FAIL|Traceback \(|panic:|fatal:|npm (?:ERR!|error)|BUILD FAIL|\w*(?:Error|Exception): )|^(?:g?make(?:\[\d+\])?: \*\*\*|ninja: build stopped|Build FAILED|Failed! |test result: FAILED|\[ERROR\] |CMake Error|\S+\.go:\d+:\d+: )|\b[1-9]\d* (?:tests failed|offenses? detected)|\berror(?:\[\w+\]| [A-Z]+\d+)?: |command not found|No such file or directory/m;

function edgesOf(output: string): string {
  const isLong = output.length > 2 * EDGE_CHARS;
  return (isLong ? `${output.slice(0, EDGE_CHARS)}\n${output.slice(-EDGE_CHARS)}` : output).replace(COLOUR, "");
}

export const showsFailure = (output: string): boolean => FAILED.test(edgesOf(output).replace(/^Error: \(none\)/m, ""));

/**
 * The few lines of a failed run's output that say what went wrong; with none such, its last line. `clean` sees the
 * text before it is cut into lines, so that no secret is cut in two.
 */
export function tellingLines(output: string, clean: (text: string) => string): string[] {
  const lines = clean(edgesOf(output))
    .replace(HEADING, "$1 ")
    .split(/[\r\n]+/)
    .map((line) =>
      line
        .trim()
        .replace(/^Output: | \[\S{1,300}proj\]$/g, "")
        .replace(MARKED_CAUSE, ""),
    )
    .map((line) => firstChars(line, MAX_LINE_CHARS))
    .filter((line) => /\p{L}{2}/u.test(line) && !NOISE.test(line) && !BOILERPLATE.test(line));
  const named = lines.filter((line) => NAMES_ERROR.test(line));
  const telling = named.length > 0 ? named : lines.filter((line) => SOUNDS_WRONG.test(line));
  return [...new Set(telling.length > 0 ? telling : lines.slice(-1))].slice(0, MAX_LINES);
}

/** The errors that a message quotes. An error may follow a person's words on their line. */
export const namedErrors = (text: string): string[] =>
  tellingLines(text, (same) => same)
    .filter((line) => NAMES_ERROR.test(line))
    .map((line) => line.slice(Math.max(0, line.search(/(?<= )[\w.]*(?:Error|Exception): /))));

/** An error's line without what changes from one time to the next: folders, positions, counts and addresses. */
export const essenceOf = (line: string): string =>
  line.replace(/\S+/g, (word) => word.replace(/^.*[\\/]/, "")).replace(/\b0x[\da-f]+\b|\b\d[\d.]*m?s?\b/gi, " ");

/** Whether a text may hold an error, and so is worth looking up. */
export function mentionsError(text: string): boolean {
  return edgesOf(text)
    .split("\n")
    .some((line) => [NAMES_ERROR, SOUNDS_WRONG].some((pattern) => pattern.test(line.slice(0, 1000))));
}
