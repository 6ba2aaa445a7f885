import { matchAt, type Span } from "../spans.js";

/** 14 to 19 digits, whole or in the groups that cards print, and not a part of a longer number, name or path. */
const CARD =
  /(?<![\w./+-])(?:[2-6]\d{13,18}|[2-6]\d{3}([ .-])(?:\d{4}\1\d{4}\1\d{4}(?:\1\d{3}(?![\d/]))?|\d{6}\1\d{4,5}))(?![\w-]|[.,]\d)/g;
/** Visa, Mastercard, American Express, Diners, JCB, Discover and UnionPay, each with its lengths. */
const ISSUED =
  /^(?:4\d{15}(?:\d{3})?|(?:5[1-5]|2[2-7])\d{14}|3[47]\d{13}|3[0689]\d{12}|35\d{14}|6(?:011|4[4-9]\d|[25]\d\d)\d{12}(?:\d{3})?)$/;
/** One number in ten passes the check by chance, so what is named as something else is left. */
const OTHER_NUMBER =
  /(?:\bid|_id|Id|ID|[Tt]racking|[Oo]rder|[Ii]nvoice|IMEI|[Ss]erial|[Ss]eed|[Tt]imestamp)(?: number| no\.?)?(?: is)?[\s"':=#]{1,5}$/;
const SECURITY_CODE = /\b(?:cv[vc]2?|csc|card security code)(?: is| code)?[ :=#"']{1,4}(\d{3,4})\b/gi;

function passesLuhn(digits: string): boolean {
  let sum = 0;
  for (const [place, digit] of [...digits].reverse().entries()) {
    const value = Number(digit) * (place % 2 === 1 ? 2 : 1);
    sum += value > 9 ? value - 9 : value;
  }
  return sum % 10 === 0;
}

/** Payment card numbers and their security codes. */
export function cardSecrets(text: string): Span[] {
  const spans: Span[] = [];
  for (let match = matchAt(CARD, text, 0); match; match = CARD.exec(text)) {
    const { index, 0: written } = match;
    // Three digits after a grouped number may be its end, or the security code.
    const readings = match[1] && written.length === 23 ? [written, written.slice(0, 19)] : [written];
    const isCard = readings
      .map((number) => number.replace(/\D/g, ""))
      .some((digits) => ISSUED.test(digits) && passesLuhn(digits));
    if (isCard && !OTHER_NUMBER.test(text.slice(Math.max(0, index - 30), index)))
      spans.push([index, index + written.length]);
  }
  for (let match = matchAt(SECURITY_CODE, text, 0); match; match = SECURITY_CODE.exec(text)) {
    spans.push([SECURITY_CODE.lastIndex - (match[1]?.length ?? 0), SECURITY_CODE.lastIndex]);
  }
  return spans;
}
