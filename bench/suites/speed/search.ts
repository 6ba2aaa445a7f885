import MiniSearch from "minisearch";
import { bareFts, contentWords } from "./bare.js";
import { observeAll, SCOPE, type Setup } from "./setup.js";
import { chunks, median, ms, type ResultRow, race, times } from "./timing.js";

const OTHER_SCOPES = 1000;
const SMALL = 100;
/** MiniSearch takes long enough on these for a steady median. */
const PEER_QUESTIONS = 50;

export async function searchRows({ open, path, now, sentences, questions }: Setup): Promise<ResultRow[]> {
  const memory = open(path("large"));
  const ours = (question: string) => memory.scope(SCOPE).search(question);
  const fts = bareFts(path("bare-search"));
  fts.insert(sentences);
  const words = new Map(questions.map((question) => [question, contentWords(question)]));
  const pair = { ours, bare: (question: string) => fts.search(words.get(question) ?? []) };
  await race(now, questions, pair);
  const first = await race(now, [...questions, ...questions], pair);
  fts.close();

  const index = new MiniSearch({ fields: ["text"] });
  index.addAll(sentences.map(({ text }, id) => ({ id, text })));
  const sample = questions.filter((_, at) => at % Math.ceil(questions.length / PEER_QUESTIONS) === 0);
  const second = await race(now, sample, {
    ours,
    peer: (question) => index.search(question),
    tuned: (question) => index.search(words.get(question)?.join(" ") ?? ""),
  });
  await memory.close();

  const [all, bare] = [median(first.ours), median(first.bare)];
  const [some, peer, tuned] = [median(second.ours), median(second.peer), median(second.tuned)];
  const measure = "`search`, 100,000 sentences";
  return [
    [measure, ms(all), `bare FTS5 top 200: ${ms(bare)}`, `${times(all / bare)} the time`, "at most 2x"],
    [measure, ms(some), `MiniSearch: ${ms(peer)}`, `${times(peer / some)} as fast`, "at least 20x"],
    [measure, ms(some), `MiniSearch, stop words removed: ${ms(tuned)}`, `${times(tuned / some)} as fast`, "none"],
  ];
}

export async function scopeRows({ open, path, now, sentences, questions }: Setup): Promise<ResultRow[]> {
  const [alone, crowded] = [open(path("alone")), open(path("crowded"))];
  const own = sentences.slice(0, SMALL);
  await observeAll(alone.scope(SCOPE), own);
  // The scope's rows arrive between those of the others, as they would in use, and so lie all over the file.
  for (const [index, others] of chunks(sentences, sentences.length / OTHER_SCOPES).entries()) {
    await observeAll(crowded.scope(`other-${index}`), others, false);
    const position = (index * SMALL) / OTHER_SCOPES;
    if (Number.isInteger(position)) await observeAll(crowded.scope(SCOPE), own.slice(position, position + 1));
  }
  const pair = {
    alone: (question: string) => alone.scope(SCOPE).search(question),
    crowded: (question: string) => crowded.scope(SCOPE).search(question),
  };
  await race(now, questions, pair);
  const taken = await race(now, [...questions, ...questions, ...questions], pair);
  await Promise.all([alone.close(), crowded.close()]);
  const [among, single] = [median(taken.crowded), median(taken.alone)];
  const measure = "`search`, 100 sentences among 1,000 other scopes";
  return [[measure, ms(among), `the scope alone: ${ms(single)}`, `${times(among / single)} the time`, "at most 1.5x"]];
}
