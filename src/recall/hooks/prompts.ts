const MAX_CHARS = 120;

const GREETING = `h+i+|he+y+|hello+|hiya|howdy|yo|greetings|(?:good )?(?:morning|afternoon|evening|night)|good day|
(?:many )?thanks|thank you|thx|ty|cheers|(?:good ?)?bye|see (?:you|ya)|take care|
hola|gracias|bonjour|salut|merci|hallo|danke|ciao|grazie|olá|obrigad[oa]|привет|спасибо|你好|谢谢|こんにちは|ありがとう|안녕하세요`;

const FILLER = `how (?:are|r) (?:you|u|things)(?: doing)?|how(?:'s| is) (?:it going|your day|everything)|what'?s up|sup|
(?:nice|good|great) to (?:meet|see) you|hope you(?:'re| are) (?:doing )?well|have a (?:good|nice|great) (?:one|day)|
ok(?:ay)?|k|yes|yep|yeah|no|nope|sure|great|cool|nice|perfect|awesome|alright|got it|sounds good|will do|go ahead|lol|ha(?:ha)+|
there|all|everyone|again|today|so much|very much|a lot|later|soon|and|please|for (?:that|(?:the|your) help)`;

const either = (phrases: string): string => `(?:${phrases.replaceAll("\n", "")})(?![\\p{L}\\p{N}])`;
const PLEASANTRY = new RegExp(`(?<![\\p{L}\\p{N}])${either(`${GREETING}|${FILLER}`)}`, "giu");
const ADDRESS = new RegExp(`^\\P{L}*${either(GREETING)}(?: there)?,? (\\p{L}+)(?:[!.,]|$)`, "iu");

/** Whether a prompt is only a greeting, thanks or an acknowledgement, perhaps with the name of who is greeted. */
export function isGreeting(prompt: string): boolean {
  if (prompt.length > MAX_CHARS) return false;
  const text = prompt.replaceAll("’", "'").trim();
  const rest = text.replace(PLEASANTRY, " ");
  const words = rest.match(/[\p{L}\p{N}]+/gu) ?? [];
  return rest !== text && words.every((word) => /^\p{Lu}/u.test(word) && word === ADDRESS.exec(text)?.[1]);
}
