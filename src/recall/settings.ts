// The numbers of the read path that are set and not fitted. The fitted ones are in weights.generated.ts.

/** How many rows are read: by words, by vector, around the best of those, and for special kinds of query. */
export const POOL = {
  matches: 100,
  nearest: 100,
  /** How many of the best matches bring the turns around them, and how many on each side. */
  anchors: 14,
  before: 2,
  after: 3,
  /** How many long replies bring the turn that prompted them. */
  replies: 60,
  /** Said at a time that the query names. */
  dated: 100,
  /** Of a person that the query asks about. */
  profile: 30,
  /** Standing instructions and preferences, and how many of them bring their messages. */
  standing: 60,
  standingKept: 8,
  /** Superseded memories, which only lead to their successors. */
  superseded: 12,
  /** How many candidates, beyond the results wanted, get the features that read their text. */
  shortlist: 25,
};

export const SCORE = {
  /** How many of the most relevant entries the gate reads. */
  leaders: 5,
  /** What is taken from the relevance of a thread's nth turn, times the log of n. */
  diversity: 0.5,
  /** The least share of a question's score that goes to its reply, if the question leads or is the query's own. */
  reply: 0.5,
  /** The share of its score that is left to a stored copy of the question. */
  echo: 0.15,
  /** The gap in relevance that divides a score by e, and what it grows by with the log of the number of candidates. */
  temperature: 1.8,
  temperaturePerCandidate: 0.6,
  /** How much of the score of a memory, summary or passage rests on its own evidence. */
  standalone: 0.4,
  /** The share of a turn's evidence that counts for the turns beside it. */
  beside: 0.4,
  /** Below any floor, and not worth refining. */
  negligible: 0.1,
  /** The least score of a standing instruction that leads, as a share of its closeness. */
  standing: 0.5,
  /** An entry that shares no word needs this similarity to keep its whole score. */
  similarity: 0.3,
};

/** The least that the best match is taken to have: this share of the query or of so many rare terms, and this margin. */
export const LEAST_BEST = { share: 0.4, terms: 3, margin: 0.2 };

/** Turns are short and repeats say little, so both are lower than in a search of documents. */
export const BM25 = { k1: 0.6, b: 0.6 };

/** What a related word, or a word with something attached to it, is worth beside the word itself. */
export const EXPANSION = { related: 0.6, attached: 0.9 };

/** The share of its idf that a query's term counts for, if it is not an ordinary word. */
export const BOOST = { vague: 0.4, faint: 0.08, date: 0.3, borrowed: 0.4 };

/** The share of its weight that a missing term costs, if it need not be there. */
export const PENALTY = { loose: 0.3, borrowed: 0.2 };

export const WINDOW = {
  /** How many turns on each side speak for a message by their words, and what each step away takes off. */
  turns: 6,
  decay: 0.1,
  /** A turn with more terms than this holds some of any query by chance. */
  longTurn: 40,
  /** How many do so by their vectors. */
  vectorTurns: 3,
};

/** How long after an event people tell of it, and the age at which a memory has lost half its freshness. */
export const DAYS = { retelling: 5, halfFresh: 90 };
