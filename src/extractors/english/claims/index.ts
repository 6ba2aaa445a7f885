import { includesAll, keysIn } from "../../text/words.js";
import type { Claim, Statement } from "../../types.js";
import { canBe } from "../tagger.js";
import { choices, FORMER, LESS_PREFERRED } from "./choices.js";
import { type Finding, toClaim } from "./claim.js";
import { framesOf } from "./clauses.js";
import { endingOf, formerOf, planOf } from "./endings.js";
import { figures } from "./figures.js";
import { type Frame, type Party, partyOf } from "./frame.js";
import { identity } from "./identities.js";
import { personalFindings } from "./personal.js";
import { canonical, firstPhrase, plain } from "./wording.js";

/** A longer text says too much to be replaced whole. It can still be a duplicate. */
const MAX_CHARS = 400;
const MAX_CLAIMS = 20;

/** Verbs that are true of many things at once, whatever their kind. */
const ADDITIVE =
  /^(?:like(?! to)|love|enjoy|speak|know|learn|support|accept|allow|be allergic|need|want|include|offer|teach|visit|read|watch|avoid)\b/;
const VAGUE = /^(?:it|this|that|them|there|here)\b|^(?:happy|glad|excited)\b/;
const ONLY_WHEN = /^(?:on \w+days?|at \d|every|most|\w+ times|twice|daily)\b/i;
const PREPOSITION = /^(?:to|in|at|on|for|with|of|as|about) /;

/** Any clause in its own words: the verb, or the quality after "be", is the attribute, and each object a value. */
function literally({ predicate, denied, ongoing, changed }: Frame): Finding[] {
  const [said = ""] = predicate.split(predicate.startsWith("prefer") ? LESS_PREFERRED : changed ? FORMER : /$/);
  const [, verb = "", after = ""] = /^(\S*) ?(.*)/.exec(said) ?? [];
  // "I'm not working" is mostly about this moment.
  if (VAGUE.test(after) || (denied && ongoing && !changed)) return [];
  const [, quality = "", of = ""] = (verb === "be" && /^([a-z]+)(?:$| (?=to |of |with |at ))(.*)/.exec(after)) || [];
  const isQuality = canBe(quality, "ADJ") || (quality !== "" && of !== "");
  const words = (isQuality ? of : after)
    .replace(PREPOSITION, "")
    .replace(/^(?:\S+ ){1,2}(?:cups?|glass(?:es)?|mg|lot) of /, "");
  const [object, rest] =
    verb !== "be" && ONLY_WHEN.test(after)
      ? ["", after]
      : firstPhrase(words.replace(/, (?=\w+(?:,| and | or ))/g, " and "));
  const attribute = isQuality ? canonical(quality) : canonical(verb).replace(/^own$/, "have");
  const values = object
    .split(/ (?:and|or) /)
    .map((value) => (value === "*" ? value : plain(value.replace(/ (?:subscription|membership|account)$/, ""))));
  return values.map((value) => ({
    attribute,
    value,
    context: plain(rest),
    strength: ADDITIVE.test(predicate) || values.length > 1 ? "loose" : "open",
  }));
}

function claimsIn(frame: Frame, party: Party): Claim[] {
  if (frame.tentative) return [];
  const ending = endingOf(frame, party);
  const isSwitch = frame.predicate === "be off" && frame.time === "present";
  if (ending.length > 0 && !isSwitch) return ending;
  const plan = planOf(frame, party);
  const isNews = frame.time === "past" && !frame.denied && /^(?:join|start at) /.test(frame.predicate);
  const news = { ...frame, changed: true };
  if (isNews) return personalFindings(news, party).map((found) => toClaim(found, news, party));
  // "I'm flying on the 20th instead" moves a day that was given before.
  const day = frame.time === "future" && !frame.denied ? [figures(frame, party) ?? []].flat() : [];
  plan.push(...day.map((finding) => toClaim({ ...finding, strength: "loose" }, frame, party)));
  if (frame.time !== "present" || (plan.length > 0 && frame.predicate.startsWith("plan "))) return plan;

  const personal = personalFindings(frame, party);
  const isPlain = personal.length > 0 || frame.denied || ADDITIVE.test(frame.predicate);
  const found = [identity, ...(isPlain ? [] : [figures, choices])].flatMap((rule) => rule(frame, party) ?? []);
  const former = formerOf(frame, party);
  // What a switch names as its starting point is all that it ends, and a switch to something new may end nothing.
  const asSaid = { ...frame, instead: frame.instead && former.length === 0 && !/^(?:use|be)\b/.test(frame.predicate) };
  const words = literally(frame).map((finding) => {
    const claim = toClaim(
      { ...finding, strength: "open" },
      finding.strength === "open" ? asSaid : { ...frame, instead: false },
      party,
    );
    return party.person === "we" && party.owner && personal.length === 0 ? { subject: party.owner, ...claim } : claim;
  });
  return [
    ...[...personal, ...found].map((finding) => toClaim(finding, frame, party)),
    ...words,
    ...former,
    ...plan,
    ...ending,
  ];
}

/** "I drive a Panda. I sold it" affirms nothing. */
function withoutEnded(clauses: Claim[][]): Claim[] {
  return clauses.flatMap((claims, index) => {
    const endings = clauses
      .slice(index + 1)
      .flat()
      .filter(({ denied, changed, value }) => denied && changed && value);
    const isEnded = ({ subject, attribute, value, denied }: Claim) =>
      !denied &&
      endings.some(
        (ending) =>
          (ending.subject === subject || subject === "we") &&
          ending.attribute === attribute &&
          includesAll(keysIn(value), keysIn(ending.value)) &&
          ending.value !== "*",
      );
    return claims.some(isEnded) ? [] : claims;
  });
}

/** What an English statement asserts. Questions, guesses and tales of the past assert nothing. */
export function englishClaims(text: string, voice: Omit<Statement, "text">): Claim[] {
  if (text.length > MAX_CHARS) return [];
  const clauses = framesOf(text).map((frame) => {
    const party = partyOf(frame, voice);
    return party ? claimsIn(frame, party) : [];
  });
  const distinct = new Map(withoutEnded(clauses).map((claim) => [JSON.stringify(claim), claim]));
  return [...distinct.values()].filter(({ attribute }) => attribute !== "").slice(0, MAX_CLAIMS);
}
