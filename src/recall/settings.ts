// Every number that decides an order or a score. docs/ranking.md explains them; docs/benchmarks.md measures them.

/** How much each signal adds to an entry's strength, at its full value. */
export const WEIGHTS = {
  words: 1.4,
  coverage: 1.2,
  related: 1.2,
  meaning: 1.5,
  near: 1,
  answer: 1.3,
  answerMeaning: 1.6,
  sequel: 0.7,
  window: 2.8,
  windowMeaning: 1.3,
  thread: 2,
  firstMention: 0.8,
  opening: 1.1,
  speaker: 2.8,
  userVoice: 3.5,
  disclosure: 0.5,
  deed: 0.4,
  statement: 0.7,
  givesAmount: 1.3,
  givesName: 1.7,
  givesTime: 1.6,
  saidThen: 3.7,
  happenedThen: 1.7,
  memory: 1.2,
  portrait: 7,
  label: 0.8,
  entity: 0.4,
  importance: 0.5,
  recency: 0.4,
};

/** The log-odds that the query is answered, as a sum of `Evidence`: once by words, and once by meaning. */
export const GATE = {
  words: {
    bias: -3.1,
    share: 1.25,
    shareOfPrompt: 3.55,
    mass: 0.4,
    name: 0.75,
    density: 2.8,
    personal: 0.7,
    possession: 1.1,
    named: 2.8,
    question: 0.65,
    dated: 2.2,
    portrait: 3.5,
    idle: -2.5,
    crowd: -2.6,
  },
  meaning: { bias: -3.85, similarity: 7.8, share: 1.6, personal: 0.8, named: 2.7, question: 1.15, crowd: -2.6 },
  /** An entry with no word to show needs this similarity to keep its whole score. */
  footing: 0.3,
};

export const SCORE = {
  /** How many of the strongest entries the gate reads. */
  leaders: 5,
  /** What is taken from the strength of a thread's nth turn, times the log of n. */
  crowding: 0.5,
  /** The least share of a question's score that goes to its reply, if the question leads or is the query's own. */
  reply: 0.5,
  /** The share of its score that is left to a stored copy of the question. */
  echo: 0.15,
  /** The lag in strength that divides a score by e, and what it grows by with the log of the number of rivals. */
  tolerance: 1.8,
  tolerancePerRival: 0.6,
  /** How much of the score of a memory, summary or passage rests on its own evidence. */
  standalone: 0.4,
};

/** The least that the best match is taken to have: this share of the query or of so many rare terms, and this lift. */
export const LEAST_TOP = { words: 0.4, terms: 3, lift: 0.2 };

/** Turns are short and repeats say little, so both are lower than in a search of documents. */
export const BM25 = { k1: 0.6, b: 0.6 };

/** What a related word is worth beside the word itself. */
export const STAND_IN = 0.6;

/** The share of its rarity that a query's term counts for, if it is not an ordinary word. */
export const EMPHASIS = { vague: 0.4, faint: 0.08, date: 0.3, borrowed: 0.4 };

/** The share of its weight that a missing term costs, if it need not be there. */
export const DEMAND = { loose: 0.3, borrowed: 0.2 };

export const WINDOW = {
  /** How many turns on each side speak for a message by their words, and what each step away takes off. */
  turns: 6,
  fade: 0.1,
  /** A turn with more terms than this holds some of any query by chance. */
  longTurn: 40,
  /** How many do so by their meaning, and what is then left of the weight of `window`. */
  meaningTurns: 3,
  besideVectors: 0.4,
};

/** How long after an event people tell of it, and the age at which a memory has lost half its freshness. */
export const DAYS = { retelling: 5, halfFresh: 90 };

/** How many rows are read: by words, by vector, around each of the best of those, from a named time, of a person; and closely. */
export const POOL = {
  matches: 150,
  nearest: 100,
  anchors: 24,
  before: 2,
  after: 3,
  dated: 100,
  portrait: 30,
  shortlist: 60,
};
