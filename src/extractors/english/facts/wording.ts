import { canBe } from "../tagger.js";

/** Chat spellings of the words that later steps read a statement's subject and negation from. */
const RESPELLINGS: [typed: RegExp, written: string][] = [
  [/(?<![\w./`-])i(?=[ '’])/g, "I"],
  [/(?<![\w./`-])[Ii](m|ve)(?= )/g, "I'$1"],
  [/(?<= )(do|does|did|is|are|have|has|ca)nt(?= )/g, "$1n't"],
];

/** "I'm 34" and "I'm Sam" say too little to be found again as an age and a name. */
function spelledOut(text: string): string {
  const word = /^I(?:['’]m| am) (\d\d|[A-Z][a-z]{1,3})$/.exec(text)?.[1];
  if (!word || canBe(word.toLowerCase(), "ADJ") || /^(?:Thai|Sikh|Arab|Jain)$/.test(word)) return text;
  return /\d/.test(word) ? `${text} years old` : `My name is ${word}`;
}

export const withoutLayout = (words: string) => words.replace(/\s+/g, " ").replaceAll("**", "");

/** Gives the words a capital and a stop, except where that would change a name such as "src/a.ts". */
export function asSentence(words: string, omitted = ""): string {
  const continues = omitted !== "" && !omitted.includes(":");
  const said = omitted + (continues ? words.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase()) : words);
  const respelled = RESPELLINGS.reduce((text, [typed, written]) => text.replace(typed, written), withoutLayout(said));
  const text = spelledOut(respelled).replace(/^[a-z](?=[a-z]*(?:['’][a-z]+)?[ ,])/, (letter) => letter.toUpperCase());
  return /[.!?。]$/.test(text) ? text : `${text}.`;
}
