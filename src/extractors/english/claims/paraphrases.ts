import { ANY_ALTERNATIVE } from "../lexicon/alternatives.js";
import { anyOf, pattern } from "../patterns.js";
import { lemmaOf } from "../tokens.js";
import type { Frame } from "./frame.js";

/** What a wording says beyond its plain form. */
const IMPLIES: Record<string, (frame: Frame) => Partial<Frame>> = {
  change: () => ({ changed: true, time: "present" }),
  switch: () => ({ changed: true, instead: true, time: "present" }),
  decision: () => ({ decided: true, time: "present", ongoing: false }),
  not: ({ denied }) => ({ denied: !denied }),
  has: () => ({ time: "present" }),
  plan: () => ({ time: "future" }),
};

/**
 * Reads a table with one `pattern => plain form [implications]` a line. A pattern matches the start of the predicate,
 * or of "subject | predicate" if it has that bar. Each applies to the result of the last. `_` is a closing space.
 */
function table(lines: string): (frame: Frame) => void {
  const rows = lines
    .trim()
    .split(/\s*\n\s*/)
    .map((line) => {
      const [, source = "", form = "", implied = ""] = /^(.*) =>(.*?)(?: \[([\w ]+)\])?$/.exec(line) ?? [];
      const expression = new RegExp(`^(?:${source.replace(" | ", " \\| ")})`, "i");
      return { expression, isWhole: source.includes(" | "), form: form.trim().replace(/_$/, " "), implied };
    });
  return (frame) => {
    for (const { expression, isWhole, form, implied } of rows) {
      const words = isWhole ? `${frame.subject} | ${frame.predicate}` : frame.predicate;
      if (!expression.test(words)) continue;
      const [predicate = "", subject = frame.subject] = words.replace(expression, form).split(" | ").reverse();
      Object.assign(frame, { subject, predicate: predicate.trim().replace(/^[a-z]+/, lemmaOf) });
      for (const name of implied.split(" ")) Object.assign(frame, IMPLIES[name]?.(frame));
    }
  };
}

const WE = "(?:i|we)";
const ALTER =
  anyOf(`move, change, switch, update, push, postpone, reschedule, shift, raise, increase, lower, reduce, bump,
  extend, delay, slip, upgrade, downgrade, migrate, cut, drop, bring, go, set`);
const ALTERED = "(?:\\w+ed|cut|brought|put)";
const DIRECTION = "(?: back| forward| up| down| over)?(?: from .{1,40}?)?";
const THING = "((?:my|our|the) .{1,50}?)";
const NAME = "(?!(?:i|we|you|it|this|that|he|she|they|which|what|who|my|our|the) )";
const ROLE = anyOf("manager, boss, doctor, gp, dentist, landlord, lead, owner, maintainer, ceo, cto, contact");
const PARTNER = "(?:boyfriend|girlfriend|bf|gf|partner|husband|wife|fianc\\S+)";
const A_JOB = "(?:an?|my|his|her|the) (?:(?!second|side|summer|temp|part)[a-z-]+ )?(?:job|role|position|gig)";
const LOSE_JOB = `(?:(?:quit|leave|lose|resign from) (?:my|his|her) job|resign|retire|(?:be|get) (?:fired|sacked|laid off|let go|made redundant))`;
const ONLY_WHEN = "(?:$|(?:,| (?:last|in|on|this|yesterday|today|\\w+ \\w+ ago)\\b).*)";

/** Verbs that lead up to another. */
const unwrap = table(`
  (?:decide|agree|choose|opt) (?:not to|against)  => [decision not]
  (?:decide|agree) to (?:keep|stay with|stay on)(?: using)?(?= \\S+$) => use [decision]
  (?:decide|agree|choose|opt) to  => [decision]
  (?:(?:decide|agree|settle|standardi[sz]e) on|opt for|choose|pick(?! up)|select|adopt(?! an? ))(?= ) => use [decision]
  (?:go|stick) with(?! (?:my|him|her|them|friends|\\S+ to ))(?= ) => use [decision]
  end up (?:choosing|picking|going with)(?= ) => use [decision]
  end up  =>
  (?:plan|intend|hope|be planning|be due|be supposed) (?:to|on) |go to (?=be |go |use |visit |move |start ) => [plan]
`);

/** Changes that count once they are decided on or under way. */
const settled = table(`
  ${WE} | (?:move|change|switch) (?:jobs?|companies|employers) to  => I | work at_ [change]
  ${WE} | (?:change|switch) (gym|bank|doctor|dentist|provider|carrier)s? to  => my $1 | be_ [change]
  ${WE} | ${ALTER} ${THING}${DIRECTION} (?:to|until) (?!the [a-z]) => $1 | be_ [change]
  ${WE} | rename ${THING}${DIRECTION} to  => $1 | be called_ [change]
  (${WE}) | move(?= to ${ANY_ALTERNATIVE}\\b| from ${ANY_ALTERNATIVE} ) => $1 | switch
  (${WE}) | (?:switch|migrate|change|upgrade|downgrade)(?: back| over)?( from .{1,40}?)? to (.+) => $1 | use $3$2 [switch]
  (?:replace|swap|trade(?: in)?) (.{1,40}?) (?:with|for) (?!.*\\bones?$)(.+) => use $2 from $1 [switch]
  (?:stop|quit|give up) (?=\\w+ing\\b) => [change not]
`);

/** Changes that count once they have happened. */
const happened = table(`
  ${WE} | (?:get|have) (?:a )?new ([a-z ]{3,30})(?::|,| -| named| called)  => my $1 | be_ [change]
  ${NAME}(\\S+(?: \\S+)?) | take over (?:as (?:the )?(.+)) => the $2 | be $1 [change]
  (?:(?:be|get) ${ALTERED}|${ALTER}) from \\w+days to (?=\\w+days\\b) => be_ [switch]
  (?:relocate|emigrate|move house)${DIRECTION} to  => live in_ [change]
  (?:move|shift)(?: here| out| back| over| up| down)?( from .{1,40}?)? (?:to|into) (?!${A_JOB}|\\d[\\d:]*(?:[ap]m)?$)(.+) => settle in $2$1 [change]
  move (?:out of|away from) (?!${ANY_ALTERNATIVE}) => live in_ [change not]
  move in with  => live with_ [change]
  move out${ONLY_WHEN} => leave home [change]
  (?:start|begin|get|land|take|accept|find|move to) ${A_JOB} (?:with |(?=at |as )) => work at_ [change]
  (?:start|begin) (?:work(?:ing)? (?=(?:at|for|as) )|(?=as \\D|at .* as )) => work_ [change]
  (?:be|get) hired (?:by|at)  => work at_ [change]
  (?:be|get) (?:promoted to|bumped (?:up )?to(?= [a-z]+ [a-z]+$)|hired as) (?:an? )?|(?:retrain|qualify) as (?:an? )? => work as a_ [change]
  ${LOSE_JOB} (?:at|from|by|with)  => work at_ [change not]
  ${LOSE_JOB}${ONLY_WHEN} => work [change not]
  transfer${DIRECTION} to (?!the (?!university)) => study at_ [change]
  (?:become|turn(?= \\d+${ONLY_WHEN}| veg)|go(?= veg| pesc)|get(?= married| engaged| divorced))  => be_ [change]
  (?:get|buy|adopt) (?=an? \\d* ?\\w+(?: \\w+)?$) => have_ [has]
  use to  => [change not]
  (?:start|begin|resume|take up) (?=\\w+ing\\b) => [change]
  (?:go off|lose interest in)  => like_ [change not]
  (?:be |get )?renamed?(?: to)? (?!my|the) => be called_ [change]
  (?:(?:be|get) ${ALTERED}|${ALTER})${DIRECTION} (?:to|until) (?!the [a-z]|an? )|(?:be|get) rescheduled for  => be_ [change]
`);

const always = table(`
  (?:i|you) | (?:call me|address me as|refer to me as|go by|prefer to be called) (?!when|at|if|on) => my nickname | be_
  ${NAME}(.{1,50}?) | be ((?:my|our) (?:new )?favou?rite .{2,30})$ => $2 | be $1
  ${NAME}(\\S+(?: \\S+)?) | be ((?:my|our|the) (?:\\w+ ){0,3}(?:${ROLE}|${PARTNER}))$ => $2 | be $1
  ${NAME}(\\S+(?: \\S+)?) | (?:own|lead|maintain) (the .{2,40})$ => $2 owner | be $1
  ${WE} | have a new (?!job)([a-z ]{3,30})(?::|,| -| named| called)  => my $1 | be_ [change]
  (my|our|the) (?:new|current) (.+) |  => $1 $2 |_
  my (?:employer|company|workplace) | be (?!called) => I | work at_
  my (?:job title|title|occupation|profession|job(?=....an? (?!bit|lot))|role) | be (?:an? )? => I | work as a_
  (?:(?:my |our )?home(?: base)?|(?:my|our) (?:city|town)) | be(?: in)?  => I | live in_
  my (?:home )?address | be (?=\\d) => I | live at_
  we | be (?:based|headquartered) (?=in ) => our office | be_
  my major | be  => I | major in_
  (?:my |our )?car | be (?=an? ) => I | drive_
  my age | be  => I | be_
  my (?:bf|gf|boyfriend|girlfriend|fianc\\S+) | be (?:called |named )?(?=[a-z]+$) => my partner | be_
  (.{1,50})'s name | be  => $1 | be called_
  (?:like to use|prefer (?:to use|using))(?= ) => prefer
  (?:like|want) (?:my |your )?(?=(?:\\w+ )?(?:answers|replies|responses)\\b) => prefer_
  be (?:based|located|settled)(?= in )|reside(?= ) => live
  be employed (?:at|by|with)  => work at_
  have a new (?:job|role|position) (?:with |(?=at |as )) => work at_ [change]
  have a job (?=at |as ) => work_
  work at (at|as)  => work $1_
  be (?:unemployed|retired|between jobs)${ONLY_WHEN} => work [change not]
  be a smoker => smoke
  be (?:an? )?veggie$ => be vegetarian
  be on (?=\\d+ ?mg|[a-z]+(?:in|ine|ol|pril|pam|pram|ban|one|ide|mab|tan)\\b) => take_
  we | (launch|release) (on|in|by) (?!\\w+days) => the $1 | be $2_
  go (?=[a-z]{3,}ing\\b) =>
  drink$ => drink alcohol
  have (?:an?|the) (\\w+) allergy$ => be allergic to $1
  (?:hate|dislike|detest|be (?:sick|tired) of)  => like_ [not]
  stand (?!by|for|up|on|in|at) => like_
  be (?:a (?:big |huge )?fan of|into|keen on|fond of)  => like_
  be (?:moved|pushed|postponed|rescheduled|delayed)${DIRECTION} (?:to|until)  => be_ [change]
  be set to  => be_
`);

const WHEN_CHANGED = pattern` (?:yesterday|today|(?:earlier )?(?:last|this) (?:week(?:end)?|month|year|spring|summer|autumn|fall|winter)|
  (?:about )?(?:a )?\w+ (?:of )?(?:day|week|month|year)s? ago|(?:since|starting|as of) [\w ]{1,20})$`;

/** Turns the many ways of putting something into one. */
export function paraphrase(frame: Frame): Frame {
  // "We have not decided" and "I never moved" tell of nothing.
  if (frame.denied && frame.time === "past") return frame;
  const wasPast = frame.time === "past";
  unwrap(frame);
  if (frame.time === "future" && /^(?:use|be using) /.test(frame.predicate))
    Object.assign(frame, IMPLIES.decision?.(frame));
  const hasHappened = wasPast && frame.time === "past";
  if (hasHappened)
    frame.predicate = frame.predicate.replace(/^have to (?=cancel|sell|quit|stop|give|move|leave|drop|come off)/, "");
  if (hasHappened || frame.decided || (frame.ongoing && /^(?:switch|migrate) /.test(frame.predicate))) settled(frame);
  if (hasHappened && frame.time === "past") happened(frame);
  always(frame);
  if (frame.changed && wasPast) frame.predicate = frame.predicate.replace(WHEN_CHANGED, "");
  return frame;
}
