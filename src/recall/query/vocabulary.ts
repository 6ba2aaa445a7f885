import { RecentMap } from "../../core/recent-map.js";
import { termsOf } from "../../extractors/text/terms.js";

/** Words that frame a request, or fit almost any subject, so that sharing one says little. */
export const VAGUE_TERMS: ReadonlySet<string> = new Set([
  ...termsOf(`
  kind type sort thing stuff something anything everything nothing someone anyone way lot bit one ones
  get make take give go come put let use try keep want need like know think tell say ask see look find feel seem mean
  mention discuss talk chat conversation remind remember recall wonder describe explain suggest recommend provide share
  help please thanks thank hey hi hello ok okay yes yeah sure well anyway actually maybe probably likely possibly
  good great nice best new old long little big able specific particular various different certain
  time day ago now today recently lately currently previous previously earlier last next first still already always
  btw fyi lol lmao tbh pls rn bc haha
  often usually happen total besides according back right else`),
  // The terms of these are themselves and their characters. `termsOf` would compile its slowest pattern for them.
  ..."我们 你们 他们 什么 怎么 这个 那个 一个 可以 没有 时候 哪里 是不 不是 请问 的 了 是 在 我 你 吗 呢 们 私 何"
    .split(" ")
    .flatMap((word) => [word, ...word]),
]);

/** Each line holds words that people use for one another. */
const SYNONYMS = `
mother mom mum mama mommy|father dad papa daddy|grandmother grandma granny nana|grandfather grandpa granddad
child kid son daughter|spouse wife husband partner|friend buddy pal mate|colleague coworker teammate|boss manager
dog puppy pup|cat kitten kitty|photo picture pic photograph|movie film|book novel|song tune track|favorite fave fav
job work career profession occupation|company employer firm|salary pay wage income|buy purchase order|cost price spend pay
trip travel vacation holiday journey visit|home house apartment|live move reside|car vehicle|bike bicycle|phone mobile
start begin launch|finish complete|stop quit|fix repair|choose pick decide|prefer favorite|enjoy love|dislike hate
doctor physician dr|ill sick illness|injury injure hurt|medicine medication pill|exercise workout gym fitness
university college school|class course lesson|exam test|study learn|competition contest tournament|award prize trophy medal
birthday bday born|marry wedding marriage|die death passed|shop store|meal dinner lunch|problem issue trouble
bug error defect|database db|repository repo|configuration config setting|deploy release ship|documentation docs
advice tip|goal aim dream|afraid fear scared|stress anxiety|meeting appointment|television tv|attend join participate`;

/** A general word, then the commonest things that it covers. Questions use the first; statements use the rest. */
const KINDS = `
pet: dog cat puppy kitten rabbit hamster parrot goldfish turtle snake
animal: dog cat bird horse fish rabbit cow sheep pet
family: mother mom mum father dad sister brother son daughter wife husband kid parent aunt uncle cousin grandma grandpa
relative: mother mom mum father dad sister brother aunt uncle cousin grandma grandpa niece nephew
parent: mother mom mum father dad|sibling: sister brother|partner: girlfriend boyfriend fiance fiancee
job: teacher nurse engineer developer lawyer accountant designer chef
sport: football soccer basketball tennis baseball golf hockey rugby cricket volleyball swimming cycling skiing boxing
exercise: running jogging yoga swimming cycling walking pilates
hobby: reading painting cooking baking hiking fishing gaming gardening photography knitting dancing chess
instrument: guitar piano violin drums flute cello saxophone trumpet
music: song band album concert jazz rock pop classical rap singer|art: painting drawing sculpture sketch
food: eat meal dish recipe pizza pasta salad soup chicken rice bread sandwich
eat: food meal dinner lunch breakfast vegan vegetarian allergic intolerant
diet: vegan vegetarian pescatarian keto halal kosher gluten lactose allergic eat
dessert: cake pie cookie chocolate pudding tart|drink: coffee tea beer wine juice cocktail soda
fruit: apple banana orange berry mango lemon peach grape|nut: peanut walnut almond cashew hazelnut
color: red blue green yellow black white purple pink orange
health: doctor sick illness pain injury hospital diagnosis|doctor: dentist surgeon therapist specialist
medication: mg dose tablet prescription|vehicle: car truck bike van motorcycle|transport: car bus train bike plane taxi
clothing: shirt dress jacket jeans shoes boots coat sweater|furniture: table chair sofa couch bed desk shelf
device: phone laptop tablet computer camera headphones|appliance: oven fridge freezer washer microwave dishwasher
event: party festival conference concert wedding|education: school college university degree study
language: english spanish french german italian chinese japanese python javascript typescript java rust
database: postgres postgresql mysql sqlite mongodb redis|editor: vim neovim emacs vscode
framework: react vue angular svelte django rails|cloud: aws azure gcp|browser: firefox chrome safari
os: linux macos ubuntu debian|shell: bash zsh powershell|indent: tabs spaces|timezone: utc gmt cet est pst
country: america canada mexico brazil england france germany italy spain russia china japan india australia
city: town london paris rome berlin madrid tokyo beijing york sydney|weather: rain snow sunny cold hot storm`;

const linesOf = (table: string): string[] => table.trim().split(/[|\n]/);
const [SYNONYM_LINES, KIND_LINES] = [linesOf(SYNONYMS), linesOf(KINDS)];
const MAX_CACHED_TERMS = 5000;

/** A stem starts as its word does, so only a few lines need stemming, which matters to a process that reads once. */
function relate(term: string): string[] {
  const start = term.slice(0, 2);
  const synonyms = SYNONYM_LINES.filter((line) => ` ${line}`.includes(` ${start}`)).map(termsOf);
  const kinds = KIND_LINES.filter((line) => line.startsWith(start)).map(termsOf);
  const lines = [...synonyms.filter((words) => words.includes(term)), ...kinds.filter(([general]) => general === term)];
  return [...new Set(lines.flat())].filter((other) => other !== term);
}

const related = new RecentMap<string[]>(MAX_CACHED_TERMS);

/** The terms that a statement may use where a question uses this one. */
export function relatedTerms(term: string): readonly string[] {
  const terms = related.get(term) ?? relate(term);
  related.set(term, terms);
  return terms;
}
