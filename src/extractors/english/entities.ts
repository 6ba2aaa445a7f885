import { STOP_WORDS } from "../text/terms/stop-words.js";
import type { Entity } from "../types.js";
import { MONTHS, WEEKDAYS } from "./lexicon.js";
import { wordSet } from "./patterns.js";
import { canBe, isKnown } from "./tagger.js";

const MAX_NAME_CHARS = 200;
const MAX_NAME_WORDS = 6;

const RUN = /`([^`\n]{1,200})`|\S+/g;
const OPENING_MARKS = /^[([{<"'“‘«*_]+/;
const CLOSING_MARKS = /(?:['’]s)?[)\]}>"'”’»*_.,;:!?…]*$/;
const ENDS_SENTENCE = /[.!?:…][)"'”’*]*$|^(?:[-*•–—>]|#+)$/;

const PATH =
  /^(?:https?:\/\/\S|(?:~|\.{1,2})?\/[\w.@-]+\/?[\w.@-]|[A-Za-z]:\\)|^[\w.@-]+(?:[/\\][\w.@-]+)*[/\\](?:[\w@-]*(?:\.\w+)+|$)|^[a-z][\w.-]*(?:\/[a-z][\w.-]*){2,}$/;
const FILE =
  /^(?:[\w-]+(?:\.[\w-]+)*\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|cpp|cs|php|sh|sql|css|html|md|txt|json|ya?ml|toml|xml|csv|pdf|docx|xlsx|lock|ini|conf)|\.(?:env|\w+(?:rc|ignore))(?:\.\w+)?|Dockerfile|Makefile)$/;
/** An e-mail address or handle, a ticket, snake_case, camelCase, a call, a host, a version, or a code such as gw-07. */
const IDENTIFIER =
  /^(?:[\w.+-]*@[\w.-]{2,}|#\d+|\w*[A-Za-z]_\w+|[a-z]{2,}[A-Z]\w*|[\w.]+\(\)|(?:[a-z][a-z\d-]+\.)+(?:com|org|net|io|dev|app|internal|local|example)(?::\d+)?|v\d+(?:\.\d+)+|\d+(?:\.\d+){2,3}|[A-Za-z]+(?:[-/][A-Za-z]+)*[-/]\d[\w.-]*|(?=\D*\d)(?=\d*[a-f])[\da-f]{7,40})$/;
const NAME_WORD = /^(?:\p{Lu}|[ie]\p{Lu}\p{Ll})[\p{L}\p{M}\p{N}'’&.+#-]*$/u;
const SCRIPT_LIBRARY = /^[A-Z][a-z]+\.js$/;
/** A number after one of these names one thing: "invoice 3081". */
const NUMBERED = wordSet("invoice ticket issue bug order flight pr case booking account");

const TITLES = wordSet("dr mr mrs ms mx prof");
const CONNECTORS = wordSet("of de del da van von der la &");
/** Capitalised, and yet nothing to connect two memories by. */
const NOT_NAMES = wordSet(`${[...WEEKDAYS, ...WEEKDAYS.map((day) => `${day}s`), ...MONTHS].join(" ")}
  ok okay pm utc tv lol omg fyi btw asap user assistant hey hi haha yeah yep wow gonna wanna`);
/** A noun that takes one of these without an article is a name, unless it is one of the everyday few below. */
const SINGULAR_VERB =
  /^(?:['’]s| (?:is|was|has|and I|moved|said|joined|(?:live|work|prefer|like|love|think|want|own|lead|manage|use|run|ship|need)s))\b/;
const EVERYDAY =
  wordSet(`breakfast lunch dinner work life home school family coffee tea food music money time rent sleep
  exercise nature travel art everything everyone nothing something someone nobody today tomorrow yesterday tonight
  production access payment support budget deadline`);

const isFunctionWord = (word: string) => {
  const lower = word.toLowerCase().replace(/(?:n['’]t|['’]\w+)$/, "");
  return (
    NOT_NAMES.has(lower) ||
    TITLES.has(lower) ||
    (STOP_WORDS.has(lower) && !/^(?:US|Will)$/.test(word)) ||
    /n['’]t$/.test(word)
  );
};

/** Every sentence opens with a capital, so there a name must show itself by more than that. */
function opensWithName(word: string, following: string): boolean {
  const lower = word.toLowerCase();
  if (/.\p{Lu}|\d/u.test(word)) return true;
  if (EVERYDAY.has(lower)) return false;
  if (SINGULAR_VERB.test(following)) return !/.{4}ing$/.test(word);
  if (!lower.split("-").every(isKnown)) return !/.{3}(?:ing|ly|ed)$/.test(word);
  const isNoun = !(["VERB", "ADV", "ADJ", "ADP", "AUX", "INTJ"] as const).some((pos) => canBe(lower, pos));
  return (
    (isNoun || lower === "new") &&
    (/^ \p{Lu}\p{Ll}/u.test(following) || (isKnown(word) && canBe(word, "PROPN") && !canBe(lower, "NOUN")))
  );
}

function literalKind(word: string): Entity["kind"] | undefined {
  if (SCRIPT_LIBRARY.test(word)) return undefined;
  if (PATH.test(word) || FILE.test(word)) return "path";
  return IDENTIFIER.test(word) ? "identifier" : undefined;
}

/** People, places and products by their capitals, and paths and identifiers by their shape: each once, in order. */
export function entitiesOf(text: string): Entity[] {
  const found = new Map<string, Entity>();
  const add = (name: string, kind: Entity["kind"]) => {
    if (name.length > 1 && !found.has(name.toLowerCase())) found.set(name.toLowerCase(), { name, kind });
  };
  let name: string[] = [];
  const closeName = () => {
    while (CONNECTORS.has(name.at(-1) ?? "")) name.pop();
    if (name.length <= MAX_NAME_WORDS) add(name.join(" "), "name");
    name = [];
  };

  let [previous, previousEnd, opensSentence] = ["", 0, true];
  for (const { 0: run, 1: code, index } of text.matchAll(RUN)) {
    const end = index + run.length;
    const unopened = run.length > MAX_NAME_CHARS ? "" : run.replace(OPENING_MARKS, "");
    const word = code ?? /^[\w.]+\(\)/.exec(unopened)?.[0] ?? unopened.replace(CLOSING_MARKS, "");
    opensSentence ||= text.slice(previousEnd, index).includes("\n");
    if (opensSentence || unopened !== run) closeName();

    const kind = literalKind(word) ?? (code && "identifier");
    const isNameWord = NAME_WORD.test(word) && !isFunctionWord(word);
    const followsDirectly = unopened === run && code === undefined && text.endsWith(previous, previousEnd);
    if (kind) {
      closeName();
      add(word, kind);
    } else if (/^\d{2,}$/.test(word) && NUMBERED.has(previous.toLowerCase()) && followsDirectly) {
      name = [];
      add(`${previous.toLowerCase()} ${word}`, "identifier");
    } else if (
      isNameWord &&
      (!opensSentence || opensWithName(word, unopened.slice(word.length) + text.slice(end, end + 12)))
    )
      name.push(word);
    else if (name.length > 0 && CONNECTORS.has(word) && !CONNECTORS.has(previous)) name.push(word);
    else closeName();

    if (!unopened.endsWith(word)) closeName();
    opensSentence = ENDS_SENTENCE.test(run.slice(-8)) && !TITLES.has(word.toLowerCase());
    [previous, previousEnd] = [word, end];
  }
  closeName();
  return [...found.values()];
}
