import { type Item, identityOf, type Quote } from "../item.js";
import { matchingPassage, type TermWeights } from "../passage.js";
import { renderBlock, renderHeading, renderItem, type Style } from "./render.js";
import { Shown } from "./repeats.js";
import type { CountTokens } from "./tokens.js";

/** The least and the most tokens of text that one message gets. Only the first of a block gets more than the least. */
const SHARE = { least: 100, most: 300 };
/** A passage shorter than this says too little. */
const MIN_PASSAGE_TOKENS = 20;
const CHARS_PER_TOKEN = 4.5;

export interface Budget {
  maxTokens: number;
  maxItems: number;
  count: CountTokens;
  style: Style;
  weights: TermWeights;
  /** After this, on the clock of `performance.now()`, a block that has an item gets no more. */
  until?: number;
}

export interface Packed {
  text: string;
  tokens: number;
  chosen: (Item & { tokens: number })[];
}

/** A message is cut to its share. What was written to be read whole gets up to half of the block. */
function allowanceOf({ entry, section }: Item, budget: Budget, contenders: number, isFirst: boolean): number {
  const share = Math.min(Math.max(budget.maxTokens / Math.min(budget.maxItems, contenders), SHARE.least), SHARE.most);
  if (section && entry.kind === "summary") return budget.maxTokens;
  if (entry.kind !== "message" && entry.kind !== "summary") return Math.max(share, budget.maxTokens / 2);
  // The messages of a summary are there too, so one that merely trails gives only its matching lines.
  return isFirst ? share : entry.kind === "summary" ? SHARE.least / 2 : SHARE.least;
}

/** Shortens the item's text until its line takes at most `room` tokens, and gives what it takes. */
function fit(item: Item, room: number, { count, style, weights }: Budget): number | undefined {
  const whole = item.text;
  for (let text = whole; text !== ""; ) {
    const tokens = count(`${renderItem({ ...item, text }, style)}\n`);
    if (tokens <= room) {
      item.text = text;
      return tokens;
    }
    const textTokens = Math.max(1, count(text));
    const target = textTokens - (tokens - room);
    if (target < MIN_PASSAGE_TOKENS) return undefined;
    const shorter = matchingPassage(whole, weights, Math.floor((0.95 * text.length * target) / textTokens));
    text = shorter.length < text.length ? shorter : "";
  }
  return undefined;
}

/** A challenge is shown with both its sides, so the other side follows at once. */
function withRivalsTogether(items: readonly Item[]): Item[] {
  const byIdentity = new Map(items.map((item) => [identityOf(item.entry), item]));
  const ordered = new Set<Item>();
  for (const item of items) {
    ordered.add(item);
    const rival = item.rival && byIdentity.get(identityOf(item.rival));
    if (rival && !ordered.has(rival)) ordered.add(Object.assign(rival, { score: item.score }));
  }
  return [...ordered];
}

/** An update is quoted once, and not at all if an item of the block states it. */
function withoutShownQuotes(items: readonly Item[]): Item[] {
  const quoted = new Set<string>();
  const isNew = ({ entry, text }: Quote): boolean => {
    if (quoted.has(text) || items.some((item) => item.entry.id === entry.id && item.text.includes(text))) return false;
    return Boolean(quoted.add(text));
  };
  return items.map((item) => ({ ...item, updates: item.updates?.filter(isNew) }));
}

/**
 * Fills a block with items, taken in order, so that its whole text fits the budget. Every item that is left out gets
 * its `cut` reason. Items that come with one count as seen by the model if they are excluded, shown or live.
 */
export function pack(items: readonly Item[], budget: Budget): Packed {
  const { maxTokens, maxItems, count, style, weights, until = Infinity } = budget;
  const open = withRivalsTogether(items.filter(({ cut }) => !cut));
  const shown = new Shown(weights);
  for (const { entry, text, cut } of items) {
    if (cut !== "excluded" && cut !== "already-shown" && cut !== "live") continue;
    shown.add(entry, matchingPassage(text, weights, SHARE.most * CHARS_PER_TOKEN));
  }

  const chosen: Packed["chosen"] = [];
  const headings = new Set<string | undefined>([undefined]);
  let free = maxItems - Math.floor(open.reduce((sum, { place = 0 }) => sum + place, 0));
  let room = maxTokens - count(renderBlock([], style));
  for (const [index, item] of open.entries()) {
    const places = item.rival && item.rival === open[index + 1]?.entry && chosen.length > 0 ? 2 : 1;
    const parted = item.rival && item.rival === open[index - 1]?.entry && open[index - 1]?.cut === "max-items";
    if ((places > free && !item.place) || parted) item.cut = "max-items";
    else if (room <= 0 || (chosen.length > 0 && performance.now() > until)) item.cut = "budget";
    if (item.cut) continue;

    const allowance = allowanceOf(item, budget, open.length, chosen.length === 0);
    const { heading } = item.section ?? {};
    const headingTokens = headings.has(heading) ? 0 : count(`${renderHeading(heading ?? "", style)}\n`);
    item.text = shown.remainderOf({ ...item, text: matchingPassage(item.text, weights, allowance * CHARS_PER_TOKEN) });
    const tokens = fit(item, room - headingTokens, budget);
    if (tokens === undefined) {
      item.cut = item.text === "" ? "duplicate" : "budget";
      continue;
    }
    room -= tokens + headingTokens;
    if (!item.place) free--;
    headings.add(heading);
    shown.add(item.entry, item.text);
    chosen.push(Object.assign(item, { tokens }));
  }

  // Token counts need not add up across lines, so the whole text has the last word.
  for (; chosen.length > 0; Object.assign(chosen.pop() ?? {}, { cut: "budget" })) {
    const ordered = chosen.toSorted((a, b) => (a.section?.position ?? 0) - (b.section?.position ?? 0));
    const text = renderBlock(withoutShownQuotes(ordered), style);
    const tokens = count(text);
    if (tokens <= maxTokens) return { text, tokens, chosen: ordered };
  }
  return { text: "", tokens: 0, chosen: [] };
}
