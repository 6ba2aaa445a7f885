import { stem } from "porter2";

/** A verb, its past tense, then its other irregular forms. Forms that are also common words are left out. */
export const IRREGULAR_VERBS = `
arise arose arisen|awake awoke awoken|beat beaten|become became|begin began begun|bend bent|bite bitten|bleed bled
blow blew blown|break broke broken|breed bred|bring brought|build built|burn burnt|buy bought|catch caught
choose chose chosen|come came|deal dealt|dig dug|draw drew drawn|dream dreamt|drink drank drunk|drive drove driven
eat ate eaten|fall fell fallen|feed fed|feel felt|fight fought|find found|flee fled|fly flew flown
forbid forbade forbidden|forget forgot forgotten|forgive forgave forgiven|freeze froze frozen|get got gotten
give gave given|go went gone goes|grow grew grown|hang hung|hear heard|hide hid hidden|hold held|keep kept
know knew known|lay laid|lead led|learn learnt|leave left|lend lent|lose lost|make made|mean meant|meet met
overcome overcame|pay paid|rebuild rebuilt|rewrite rewrote rewritten|ride rode ridden|ring rang rung|rise risen
run ran|say said|see saw seen|seek sought|sell sold|send sent|shake shook shaken|shine shone|shoot shot|show shown
shrink shrank shrunk|sing sang sung|sink sank sunk|sit sat|sleep slept|slide slid|speak spoke spoken|spend spent
spin spun|stand stood|steal stole stolen|stick stuck|sting stung|strike struck|swear swore sworn|sweep swept
swim swam swum|swing swung|take took taken|teach taught|tear tore torn|tell told|think thought|throw threw thrown
undergo underwent undergone|understand understood|wake woke woken|wear wore worn|weave wove woven|weep wept|win won
withdraw withdrew withdrawn|write wrote written`;

/** A word, then the forms of it that suffix stripping cannot reach. */
const IRREGULAR = `${IRREGULAR_VERBS}|add added adding
child children|grandchild grandchildren|foot feet|goose geese|knife knives|man men|mouse mice|shelf shelves
tooth teeth|wife wives|wolf wolves|woman women|loaf loaves|scarf scarves|bus buses|index indices|quiz quizzes
center centre centres|theater theatre theatres|gray grey|program programme programmes|jewelry jewellery`;

const BASE_FORMS = new Map(
  IRREGULAR.trim()
    .split(/[|\n]/)
    .flatMap((line) => {
      const [base = "", ...forms] = line.split(" ");
      return forms.map((form) => [form, base] as const);
    }),
);

const BRITISH_OUR = /^(behavi|col|fav|flav|harb|hon|hum|lab|neighb|rum|sav)our/;
const BRITISH_ISE = /^([a-z]{2,}(?:al|an|ar|er|gn|im|it|om|or|og))is(?=e[sdr]?$|ing$|ation)/;

/** The case endings of Russian nouns and adjectives, with "й" folded to "и". */
const RUSSIAN_ENDING =
  /(?<=^[а-я]{3,})(?:[аяиы]ми|[ое]го|[ое]му|[аяиы]х|[аяое]м|[ое]в|[оеиы]и|ая|яя|ую|[оыи]е|и[яю]|[аяоеиыуюь])$/;

/** The stem that a lower-case English or Russian word shares with its other forms and spellings. */
export function stemOf(word: string): string {
  if (!/^[a-z]{3,}$/.test(word)) return word.replace(RUSSIAN_ENDING, "");
  const american = word.replace(BRITISH_OUR, "$1or").replace(BRITISH_ISE, "$1iz");
  const stemmed = stem(BASE_FORMS.get(american) ?? american);
  // Porter2 keeps "allergy" from "allergic" and "photography" from "photographer" by a final i.
  return stemmed.length > 6 && stemmed.endsWith("i") ? stemmed.slice(0, -1) : stemmed;
}
