/** Keys, in lower case and without separators, that say where a message came from or is going. */
const ROUTE =
  /^(?:(?:room|channel|chat|conversation|thread|session|sender|guild|peer)(?:id|key|name|label|type)?|(?:message|msg)id|replyto(?:id)?)$/;
/** Keys that a header may also have, though alone they prove nothing. */
const DETAIL =
  /^(?:(?:from|to|user|author|account|agent|group|team|workspace|tenant|topic|recipient|request|trace)(?:id|name)?|id|ts|time|timestamp|date|source|platform|provider|surface|via|type|kind|locale|lang|tz|timezone|is(?:group|dm|bot)\w*|wasmentioned|mentioned)$/;
const CONTENT = /^(?:text|content|body|message|msg|data|payload|error|note|value)$/;

/** "u-7", "@kim" or a phone number: a `from` that is an account, and not a place or a date. */
const ACCOUNT = /^(?:[a-z]{1,10}[-_:]\w*\d|[a-z]{0,2}\d{5,}$|@\w|\+\d)/i;

/** An object that holds objects one level deep at most. */
const OBJECT = String.raw`\{[^{}]{2,2000}(?:\{[^{}]{0,500}\}[^{}]{0,500}){0,5}\}`;
const HEADER = new RegExp(
  String.raw`^(?:\x60{3}(?:json)?\s*(${OBJECT})\s*\x60{3}|(${OBJECT}))\s+(?=[^\s{[,\]}]|\[[A-Za-z])`,
);
/** Words that point back at the JSON make it the subject of the message. */
const REFERS_TO_IT =
  /\b(?:this|that|the|my|valid|invalid) (?:json|payload)\b|\b(?:this|that|these|those) (?:object|header|record|event|data|config|snippet|fields?|keys?)\b|\bthe above\b|\b(?:parse|validate|convert|format|explain|fix|decode|is|does|with) (?:this|that|it)\s*(?:[?.:]|$|to\b|into\b|valid|mean)/i;

function isRouting(json: string): boolean {
  let fields: [string, unknown][];
  try {
    fields = Object.entries(JSON.parse(json));
  } catch {
    return false;
  }
  const keys = fields.map(([key, value]) =>
    key === "from" && typeof value === "string" && ACCOUNT.test(value)
      ? "sender"
      : key.toLowerCase().replace(/[_-]/g, ""),
  );
  if (!keys.some((key) => ROUTE.test(key)) || keys.some((key) => CONTENT.test(key))) return false;
  if (keys.length === 1) return keys.join().endsWith("id");
  return keys.filter((key) => ROUTE.test(key) || DETAIL.test(key)).length * 2 > keys.length;
}

/** Removes a JSON object of routing fields from above the user's words. Any other JSON is the user's own. */
export function withoutRoutingHeader(text: string): string {
  const header = HEADER.exec(text);
  if (!header || !isRouting(header[1] ?? header[2] ?? "")) return text;
  const words = text.slice(header[0].length);
  return REFERS_TO_IT.test(words.slice(0, 120)) ? text : words;
}
