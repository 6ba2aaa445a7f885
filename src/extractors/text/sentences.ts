export interface Sentence {
  text: string;
  start: number;
  end: number;
}

/** A line break, or a whole run of stops with the quotes and brackets that close after it. */
const BOUNDARY = /[\n\r\u2028\u2029]|[.!?…。！？｡।؟]+["'”’»)\]」』）*_]*/g;
/** These stops need no space after them. */
const UNSPACED_STOP = /[。！？｡।]/;
const SPACE = /\s/;
const LAST_WORD = /[\p{L}\p{N}.'’/_-]*$/u;
const LOOK_AROUND = 12;

const TITLE = /^(?:Mr|Mrs|Ms|Mx|Dr|Prof|Rev|Fr|St|Mt|Ft|Gen|Capt|Lt|Sgt|Col|Sen|Gov|mrs?|dr)$/;
const CONNECTIVE = /^(?:vs|cf|e\.g|i\.e|eg|approx|incl|esp)$/i;
const BEFORE_NUMBER = /^(?:no|nr|fig|vol|pp?|ch|sec|ext|apt|ste|ca|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)$/i;
/** These also end sentences, so the case of the next word decides. */
const ABBREVIATION = /^(?:etc|inc|ltd|co|corp|jr|sr|ave|rd|blvd|dept|min|hrs?|oz|lbs?|al|(?:\p{L}{1,2}\.)+\p{L})$/iu;
const INITIALS = /^(?:\p{Lu}\.)*\p{Lu}$/u;
const OPENER = /^(?:I|We|You|He|She|It|They|The|This|That|There|My|Our|An?|And|But|So|Then|Can|Do|What|How|Please)\b/;

/** Whether the lone period at `stop` belongs to the word before it. */
function abbreviates(source: string, start: number, stop: number): boolean {
  if (stop + 1 === source.length) return false;
  const word = LAST_WORD.exec(source.slice(Math.max(start, stop - LOOK_AROUND), stop))?.[0] ?? "";
  const next = source.slice(stop + 1, stop + 1 + LOOK_AROUND).trimStart();
  if (CONNECTIVE.test(word)) return true;
  if (/^\d{1,3}$/.test(word)) return stop - start <= LOOK_AROUND && source.slice(start, stop).trim() === word;
  if (BEFORE_NUMBER.test(word)) return /^\d/.test(next);
  if (TITLE.test(word) || INITIALS.test(word)) return !OPENER.test(next);
  return ABBREVIATION.test(word) && /^[\p{Ll}\d(]/u.test(next);
}

function endsSentence(source: string, start: number, stop: number, mark: string): boolean {
  if (SPACE.test(mark) || UNSPACED_STOP.test(mark)) return true;
  const after = stop + mark.length;
  if (after < source.length && !SPACE.test(source.charAt(after))) return false;
  if (mark === ".") return !abbreviates(source, start, stop);
  const mayRunOn = /^\.\.|…|[!?]["'”’»)\]]/.test(mark);
  return !(mayRunOn && /^ \p{Ll}/u.test(source.slice(after, after + 2)));
}

/** The trimmed sentences of any text, in linear time, with `text === source.slice(start, end)`. */
export function splitSentences(source: string): Sentence[] {
  const sentences: Sentence[] = [];
  let from = 0;
  const closeAt = (to: number) => {
    const rest = source.slice(from, to).trimStart();
    const text = rest.trimEnd();
    const start = to - rest.length;
    if (text) sentences.push({ text, start, end: start + text.length });
    from = to;
  };
  BOUNDARY.lastIndex = 0;
  for (let match = BOUNDARY.exec(source); match; match = BOUNDARY.exec(source)) {
    const { 0: mark, index } = match;
    if (endsSentence(source, from, index, mark)) closeAt(index + mark.length);
  }
  closeAt(source.length);
  return sentences;
}
