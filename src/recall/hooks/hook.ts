import type { BlockOptions } from "../../core/api/inputs.js";
import type { Pack, Receipt, ReceiptItem } from "../../core/api/records.js";
import { within } from "../../core/async.js";
import { categoryOf } from "../../core/categories.js";
import type { StoredEntry } from "../../core/entries.js";
import { MemoryError, toMemoryError } from "../../core/errors.js";
import { isFeatured } from "../../core/keys.js";
import { assertOpen, type ScopeContext } from "../../core/runtime.js";
import { iso } from "../../core/time.js";
import { type Packed, pack } from "../block/pack.js";
import { counterOf, tokensAtMost } from "../block/tokens.js";
import { whyOf } from "../block/why.js";
import { findOutdated } from "../changes/outdated.js";
import { bestFirst, type Item, toHit } from "../item.js";
import type { TermWeights } from "../passage.js";
import type { RankRequest } from "../request.js";
import { queryEmbedder } from "../retrieve.js";

export const DEFAULTS = { maxTokens: 1500, timeoutMs: 3000 };
const MAX_CUT = 20;
/** The time that is kept back from the embedder for the rest of the call. */
const RESERVE = { ms: 400, share: 0.4 };

export interface Selection {
  /** In the order of their claim on the budget, with those that are already cut. */
  items: Item[];
  weights?: TermWeights;
  semantic?: boolean;
  documents?: boolean;
}

export type Helpers = Pick<RankRequest, "embed" | "onFault" | "checkDeadline">;

/** What sets one hook call apart from the others. */
export interface Policy {
  options: BlockOptions;
  maxItems: number;
  minScore: number;
  /** For listeners. */
  query: string;
  /** Why the call stops before it searches. */
  skip?: Receipt["reason"];
  select(helpers: Helpers): Promise<Selection>;
  /** Runs just before the items are packed, and nothing else runs between it and `shown`. */
  screen?(items: Item[]): void;
  shown?(items: Item[]): void;
}

const isOwnInstruction = (entry: StoredEntry, scope: string): boolean =>
  entry.kind === "memory" && entry.scope === scope && !isFeatured(entry) && categoryOf(entry) === "instruction";

/** Cuts the user's standing instructions, and the sentences that state them out of messages and summaries. */
async function leaveOutInstructions(context: ScopeContext, items: readonly Item[]): Promise<void> {
  const isStale = (memory: StoredEntry): boolean => isOwnInstruction(memory, context.name);
  const open = items.filter(({ cut }) => !cut);
  for (const { item, rest } of await findOutdated(open, { context, isStale, found: items })) {
    Object.assign(item, rest === "" ? { cut: "disallowed" } : { text: rest });
  }
}

function skipReason({ options, skip }: Policy): Receipt["reason"] | undefined {
  const { enabled = true, origin = "user", threadId, disabledThreads = [] } = options;
  if (!enabled) return "disabled";
  if (origin !== "user") return "origin";
  return threadId !== undefined && disabledThreads.includes(threadId) ? "thread-excluded" : skip;
}

function toReceiptItem(item: Item): ReceiptItem {
  const { entry, score, signals } = item;
  const why = whyOf(item);
  return { id: entry.id, kind: entry.kind, score, ...(signals && { signals }), ...(why && { why }) };
}

function account(receipt: Receipt, { items, semantic = false, documents = false }: Selection, packed: Packed): void {
  const chosen = packed.chosen.map((item) => ({
    ...toReceiptItem(item),
    tokens: item.tokens,
    ...(item.text !== item.entry.text && { shortened: true }),
  }));
  const cut = items
    .toSorted(bestFirst)
    .flatMap((item) => (item.cut ? { ...toReceiptItem(item), reason: item.cut } : []));
  const unfilled = cut.some(({ reason }) => reason !== "below-floor") ? "all-cut" : "no-match";
  const reason = chosen.length > 0 ? "injected" : unfilled;
  Object.assign(receipt, { reason, chosen, cut: cut.slice(0, MAX_CUT), tokens: packed.tokens, semantic, documents });
}

async function fill(
  context: ScopeContext,
  policy: Policy,
  receipt: Receipt,
  onFault: Helpers["onFault"],
): Promise<Packed> {
  const { runtime, name: scope, timeZone } = context;
  const { options, maxItems } = policy;
  const { timeoutMs = DEFAULTS.timeoutMs } = options;
  const until = performance.now() + timeoutMs;
  const embed = queryEmbedder(context, timeoutMs - Math.min(RESERVE.ms, RESERVE.share * timeoutMs), onFault);
  const deadline = { ms: timeoutMs, what: receipt.call, signal: runtime.closing.signal };
  const checkDeadline = (): void => {
    if (performance.now() > until) throw new MemoryError("timeout", `${receipt.call} took longer than ${timeoutMs} ms`);
  };
  const selection = await within(deadline, async () => {
    const selected = await policy.select({ embed, onFault, checkDeadline });
    if (options.instructions === false) await leaveOutInstructions(context, selected.items);
    return selected;
  });
  const { items, weights = new Map() } = selection;

  const left = until - performance.now();
  const count = items.some(({ cut }) => !cut) ? await counterOf(runtime, left) : undefined;
  if (count === tokensAtMost) receipt.tokensAtMost = true;
  policy.screen?.(items);
  const budget = { maxTokens: receipt.maxTokens, maxItems, weights, style: { ...options, scope, timeZone } };
  // Loading the tokenizer is not counted against packing.
  const packed = count
    ? pack(items, { ...budget, count, until: performance.now() + left })
    : { text: "", tokens: 0, chosen: [] };
  policy.shown?.(packed.chosen);
  account(receipt, selection, packed);
  return packed;
}

/** Runs a hook call. It never rejects: whatever fails, `plan` with a bad argument included, is named in the receipt. */
export async function runHook(context: ScopeContext, call: Receipt["call"], plan: () => Policy): Promise<Pack> {
  const { runtime } = context;
  const started = performance.now();
  const receipt: Receipt = {
    call,
    scope: context.name,
    at: iso(Date.now()),
    ran: false,
    reason: "fault",
    chosen: [],
    cut: [],
    minScore: 0,
    maxTokens: DEFAULTS.maxTokens,
    tokens: 0,
    durationMs: 0,
    semantic: false,
    documents: false,
    faults: [],
  };
  const faults: MemoryError[] = [];
  const block: Omit<Pack, "receipt"> = { text: "", tokens: 0, items: [] };
  let query = "";
  try {
    receipt.at = iso(runtime.now());
    const policy = plan();
    const { threadId, maxTokens = DEFAULTS.maxTokens } = policy.options;
    Object.assign(receipt, { minScore: policy.minScore, maxTokens }, threadId !== undefined && { threadId });
    query = policy.query;
    assertOpen(runtime);
    const skip = skipReason(policy);
    receipt.ran = !skip;
    if (skip) receipt.reason = skip;
    else {
      const { text, tokens, chosen } = await fill(context, policy, receipt, (fault) => faults.push(fault));
      Object.assign(block, { text, tokens, items: chosen.map(toHit) });
    }
  } catch (error) {
    faults.push(toMemoryError(error, "store_failed", `${call} failed`));
  }

  const note = (errors: MemoryError[]): number =>
    receipt.faults.push(...errors.map(({ code, message }) => ({ code, message })));
  receipt.durationMs = Math.round((performance.now() - started) * 100) / 100;
  for (const fault of faults) note([fault, ...runtime.events.announce("error", fault)]);
  note(runtime.events.announce("recall", receipt, { query, items: block.items }));
  return { ...block, receipt };
}
