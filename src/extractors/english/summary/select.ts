export interface Candidate {
  text: string;
  /** Who said it. */
  label: string;
  weight: number;
  /** A yes or no, without which the question before it would mislead. */
  isBareAnswer: boolean;
  /** The worth of each of its terms. */
  terms: ReadonlyMap<string, number>;
}

/** The greedy search is quadratic, so only the most promising remarks enter it. */
const MAX_CANDIDATES = 600;
/** How many remarks one step takes on. */
const STEP_CANDIDATES = 2000;
/** The share of its worth that a term keeps when the summary already has it. */
const REPEAT_WORTH = 0.3;
/** What a remark costs beyond its length, for its label. It also keeps fragments from winning. */
const OVERHEAD_CHARS = 16;

function gainOf({ terms, weight, text }: Candidate, covered: ReadonlySet<string>): number {
  let worth = 0;
  for (const [term, termWorth] of terms) worth += covered.has(term) ? termWorth * REPEAT_WORTH : termWorth;
  return (weight * worth) / (text.length + OVERHEAD_CHARS);
}

type Valued = { candidate: Candidate; value: number };

const bestOf = (valued: Valued[]): Valued[] => valued.sort((a, b) => b.value - a.value).slice(0, MAX_CANDIDATES);

/** One line for each run of remarks by one speaker. */
export function render(remarks: readonly Candidate[]): string {
  const pieces = remarks.map(({ label, text }, index) =>
    remarks[index - 1]?.label === label ? ` ${text}` : `\n${label}: ${text}`,
  );
  return pieces.join("").slice(1);
}

/** The remarks that add most for their length, in the order said. They render within `maxChars`, and stop at `enough`. */
export function* select(
  candidates: readonly Candidate[],
  maxChars: number,
  enough: number,
): Generator<void, Candidate[]> {
  const covered = new Set<string>();
  const places = new Map<Candidate, number>();
  const inOrder = (a: Candidate, b: Candidate) => (places.get(a) ?? 0) - (places.get(b) ?? 0);
  const distinct = new Map<string, Valued>();
  for (const [index, candidate] of [...candidates.entries()].reverse()) {
    places.set(candidate, index);
    distinct.set(`${candidate.label}: ${candidate.text}`, { candidate, value: gainOf(candidate, covered) });
    if (index % STEP_CANDIDATES === 0) yield;
  }
  let promising: Valued[] = [];
  for (const valued of distinct.values()) {
    if (promising.push(valued) < STEP_CANDIDATES) continue;
    promising = bestOf(promising);
    yield;
  }
  let open = bestOf(promising).map(({ candidate }) => candidate);
  let chosen: Candidate[] = [];
  let length = 0;
  while (open.length > 0 && length < enough) {
    yield;
    const values = open.map((candidate) => gainOf(candidate, covered));
    const best = open[values.indexOf(Math.max(...values))] as Candidate;
    const next = candidates[(places.get(best) ?? 0) + 1];
    const grown = [...new Set([...chosen, best, ...(next?.isBareAnswer ? [next] : [])])].sort(inOrder);
    const grownLength = render(grown).length;
    if (grownLength <= maxChars) {
      [chosen, length] = [grown, grownLength];
      for (const term of best.terms.keys()) covered.add(term);
    }
    open = open.filter((candidate) => candidate !== best && length + candidate.text.length < maxChars);
  }
  return chosen;
}
