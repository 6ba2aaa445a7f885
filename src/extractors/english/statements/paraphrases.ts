import { anyOf } from "../patterns.js";
import { ANY_ALTERNATIVE } from "./kinds.js";

/** What a wording says beyond its plain form. */
export type Implication = "change" | "switch" | "decision";

/** Turns the many ways of putting something into the plain form that claims are read from. */
export type Paraphraser = (text: string, implies: Set<Implication>) => string;

/**
 * Reads a table with one `pattern => plain form [implication]` a line, in which `_` is a space at the end of the
 * plain form. Patterns match at the start of the text, in any case, and each applies to the result of the last.
 */
function paraphraser(table: string): Paraphraser {
  const forms = table
    .trim()
    .split(/\s*\n\s*/)
    .map((line) => {
      const [, source = "", plain = "", implication] = /^(.*) =>(.*?)(?: \[(\w+)\])?$/.exec(line) ?? [];
      return {
        source,
        pattern: new RegExp(`^(?:${source})`, "i"),
        plain: plain.trim().replace(/_$/, " "),
        implication,
      };
    });
  const anyForm = new RegExp(`^(?:${forms.map(({ source }) => source).join("|")})`, "i");
  return (text, implies) => {
    if (!anyForm.test(text)) return text;
    return forms.reduce((result, { pattern, plain, implication }) => {
      if (!pattern.test(result)) return result;
      if (implication) implies.add(implication as Implication);
      return result.replace(pattern, plain);
    }, text);
  };
}

const DONE = "(?:(?:have|has) )?";
const BE = "(?:am|is|are)";
const GOT = "(?:(?:have|has) (?:been|got) |got |was |were )";
const ALTERED = anyOf(`moved, changed, switched, updated, pushed, postponed, rescheduled, shifted, raised, increased,
  lowered, reduced, bumped, extended, delayed, upgraded, downgraded, migrated, cut, dropped, brought, gone, went`);
const ALTER = anyOf("move, change, switch, update, push, postpone, reschedule, raise, lower, extend, delay");
const DIRECTION = "(?: back| forward| up| down)?(?: from .{1,40}?)?";
const THING = "((?:my|our|the) .{1,50}?)";
const NEW_THING = "(?:a )?new ([a-z ]{3,30})(?::|,| -| named| called)";
const NO_PRONOUN = "(?!(?:i|we|you|it|this|that|he|she|they|which|what|who|my|our|the) )";
const ROLE = anyOf("manager, boss, doctor, dentist, landlord, lead, owner, maintainer, ceo, cto, contact");
const TOOL = anyOf("editor, database, shell, browser, os, framework, linter, bundler, orm");
const A_JOB = "(?:an?|my|his|her) (?:new )?(?:job|role|position)";
const LEFT_JOB = `(?:${DONE}(?:(?:quit|left|lost|resigned from) (?:my|his|her) job|resigned|retired)|${GOT}(?:fired|laid off|let go|made redundant))`;

/** For whole statements whose first clause tells how to read the second. */
export const plainStatement = paraphraser(`
  i ${DONE}(?:changed|switched) (?:jobs?|companies|employers)[,:;]? (?:and )?(?:now )?i (?:am|work) (?:now )?(?:at|with|for)  => I now work at_
  (i|we) ${DONE}moved(?: house)?[,:;]? (?:and )?(?:now )?(?:i am|we are) (?:now )?in  => $1 moved to_
  (i|we) bought an? (?:house|flat|apartment|place) in (.{1,30}?) and moved (?:there|in) => $1 moved to $2
  (\\w+) and i (?:broke up|split up) => I am no longer dating $1
`);

/** For clauses whose subject is not the thing that they are about. */
export const plainClause = paraphraser(`
  (?:you can )?(?:call me|address me as|refer to me as|i go by|i prefer to be called)  => my nickname is_
  (?:i|we) ${DONE}(?:moved|changed|switched) (?:jobs?|companies|employers) to  => I work at_ [change]
  (?:i|we) ${DONE}(?:changed|switched) (gym|bank|doctor|dentist|provider|carrier)s to  => my $1 is_ [change]
  (?:i|we) ${DONE}${ALTERED} ${THING}${DIRECTION} (?:to|until)  => $1 is_ [change]
  (?:(?:i|we) ${DONE}(?:decided|agreed) to |let us )?${ALTER} ${THING}${DIRECTION} (?:to|until)  => $1 is_ [change]
  (?:(?:i|we) ${DONE})?set ${THING} to  => $1 is_ [change]
  ${THING} ${DONE}(?:been )?(?:changed|updated)${DIRECTION} to  => $1 is_ [change]
  (?:i|we) ${DONE}renamed ${THING}${DIRECTION} to  => $1 is called_ [change]
  (?:i|we) (?:have|got|have got) ${NEW_THING}  => my $1 is_ [change]
  ${NO_PRONOUN}(.{1,50}?) (?:is|has become) (my|our) ((?:new )?favou?rite .{2,30})$ => $2 $3 is $1
  ${NO_PRONOUN}(\\S+(?: \\S+)?) (?:is|became|has become) ((?:my|our|the) (?:\\w+ ){0,3}${ROLE})$ => $2 is $1
  ${NO_PRONOUN}(\\S+(?: \\S+)?) (?:owns|leads|maintains|took over) (the .{2,40})$ => $2 keeper is $1
  (?:the |our )?(?:final )?decision(?: is| was|:)(?: to| that)? |(?:it was )?decided(?::| to| on) |let us  => we decided to_
  (?:i|we) ${DONE}(?:decided|agreed) (?:that |(?=(?:the|our|we) )) => [decision]
  we (?:${DONE}(?:decided|agreed) to |will |are )?(launch|release)(?:ing)? (on|in|by) (?!\\w+days) => the $1 is $2_ [decision]
  (my|our|the) (?:new|current)  => $1_
  my (?:employer|company|workplace) is (?!called) => I work at_
  my (?:(?:job title|title|occupation|profession) is (?:an? )?|(?:job|role) is an? (?!bit|lot|little)) => I work as a_
  (?:(?:my |our )?home(?: base)?|(?:my|our) (?:city|town)) is(?: in)?  => I live in_
  my (?:home )?address is (?=\\d) => I live at_
  we are (?:based|headquartered) (?=in ) => our office is_
  my major is  => I am majoring in_
  my car is (?=an? ) => I drive_
  my (${TOOL}) is (\\S+(?: \\S+)?)$ => I use $2 as my $1
  my (phone|laptop) is (an? [^,]{2,30})$ => I use $2 as my $1
  (?:our|the) (${TOOL}) is ((?![a-z]+(?:ed|ing)$|down|slow|up|full|ready)\\S+(?: [\\d.]+)?)$ => we use $2 as our $1
  my age is  => I am_
  (.{1,50})'s name is  => $1 is called_
`);

/** For what follows the subject. */
export const plainPredicate = paraphraser(`
  (?:do|does) (?=not |like|love|enjoy|have|live|work) =>
  ${DONE}(?:decided|agreed|chose|chosen|opted) (?:not to|against)  => not_ [decision]
  ${DONE}(?:decided|agreed) to (?:keep|stay with|stay on)(?: using)?(?= \\S+$) => use [decision]
  ${DONE}(?:decided|agreed|chose|chosen|opted) to  => [decision]
  ${DONE}(?:(?:decided|agreed|settled|standardi[sz]ed) on|opted for|chosen?|picked(?! up)|selected|adopted(?! an? ))(?= ) => use [decision]
  (?:will |${BE} )?(?:go|going|went|stick|sticking) with(?! (?:my|him|her|them|friends))(?= ) => use [decision]
  (?:will|${BE} going to|should) (?:use|be using)(?= ) => use [decision]
  ended up (mov|switch|relocat)ing  => $1ed_
  ${DONE}moved(?= from ${ANY_ALTERNATIVE} to ) => switched
  ended up (?:choosing|picking|going with)(?= ) => use [decision]
  (?:have|has) got  => have_
  (?:would prefer|would rather (?:use|have)|like to use|prefers? (?:to use|using))(?= ) => prefer
  (?:like|want) (?:my |your )?(?=(?:\\w+ )?(?:answers|replies|responses)\\b) => prefer_

  (?:have|has) (?:lived|been living) (?=.*\\b(?:for|since) ) => live_
  (?:${BE}|(?:have|has) been) (not )?(?:living|based|located|residing|settled) |(not )?resides?  => $1$2live_
  ${DONE}(?:moved|relocated|emigrated|shifted)(?: back| over| house| here| out)?(?: from [^,]{1,40}?)? (?:to|into) (?!${A_JOB}) => settle in_ [change]
  ${DONE}moved (?:out of|away from)  => not live in_ [change]

  (?:have|has) (?:worked|been working|been) (?=(?:at|for|as) .*\\b(?:for|since) ) => work_
  (?:have|has) been (?=an? |vegan|vegetarian|married|single) => am_
  ${BE} (not )?employed (?:at|by|with)  => $1work at_
  (?:${BE}|(?:have|has) been) (not )?(working|using|driving|studying|taking|drinking|eating|playing)\\b => $1$2
  ${DONE}(?:started|began|got|landed|took|taken|accepted|found|moved to) ${A_JOB} (?:with|(?=at |as )) => work at_ [change]
  (?:have|has) a new (?:job|role|position) (?:with|(?=at |as )) => work at_ [change]
  (?:have|has) a job (?=at |as ) => work_
  work at +(at|as)  => work $1_
  ${DONE}(?:started|began) (?:work(?:ing)? (?=(?:at|for|as) )|(?=(?:at|as) \\D)) => work_ [change]
  ${GOT}hired (?:by|at)  => work at_ [change]
  (?:${GOT}(?:promoted to|hired as)|${DONE}retrained as) (?:an? )? => work as a_ [change]
  ${LEFT_JOB} (?:at|from|by|with)  => not work at_ [change]
  (?:${LEFT_JOB}|${BE} (?:unemployed|retired|between jobs))(?:$|(?:,| (?:last|in|on|this|yesterday|today|\\w+ \\w+ ago)\\b).*) => not work [change]
  ${DONE}transferred(?: from .{1,40}?)? to (?!the (?!university)) => study at_ [change]

  ${DONE}(?:switch(?:ed)?|migrated?|changed|upgraded|downgraded|moved?(?= from))(?: back| over)?( from .{1,40}?)? to (.+) => use $2$1 [switch]
  ${BE} (?:switching|migrating)(?: back| over)?( from .{1,40}?)? to (.+) => use $2$1 [switch]
  ${DONE}(?:replaced?|swapped|traded(?: in)?) (.{1,40}?) (?:with|for) (?!.*\\bones?$)(.+) => use $2 from $1 [switch]
  ${DONE}(?:became|become|turned|went(?= veg| pesc)|gone(?= veg| pesc))  => am_ [change]
  (?:got|(?:have|has) got(?:ten)?) (?=married|engaged|divorced) => am_ [change]
  ${BE} (not )?a smoker => $1smoke
  used to be  => is not_ [change]
  ${DONE}(?:stopped|quit|gave up|given up) (?=\\w+ing\\b)|used to  => not_ [change]
  ${DONE}(?:started|began|resumed|took up) (?=\\w+ing\\b) => [change]
  ${DONE}(?:gone off|went off|lost interest in)  => not like_ [change]
  ${DONE}(?:cancell?ed|called off) (?:my|our|the) trip to  => am not going to_ [change]
  (?:hates?|dislikes?|detests?|can not stand|${BE} (?:not (?:a (?:big |huge )?fan of|into|keen on)|sick of|tired of))  => not like_
  ${BE} (?:a (?:big |huge )?fan of|into|keen on|fond of)  => like_
  (?:have|has) no  => not have_
  (?:(?:has|have) been |was |were |got |${BE} |${DONE})${ALTERED}${DIRECTION} (?:to|until) (?!the |an? ) => is_ [change]
  (?:${GOT}|${BE} )rescheduled for  => is_ [change]
  (?:${GOT}|${BE} )(?:cancell?ed|called off)$ => is cancelled [change]
  (?:(?:has|have) been |was |${DONE})renamed(?: to)?  => is called_ [change]
  (?:${BE} set to|should be|must be)  => is_
`);
