import { firstChars } from "../../extractors/text/slices.js";
import { sleep, within } from "../async.js";
import { MemoryError, toMemoryError } from "../errors.js";
import type { Embedder } from "../ports.js";
import type { Runtime } from "../runtime.js";
import type { Row } from "../store.js";
import { embedTexts, vectorBatches } from "../vectors.js";

const BATCH_ROWS = 64;
const EMBED_TIMEOUT_MS = 120_000;
/** Outlasts a batch, so that no second process starts on it. */
const LEASE_MS = EMBED_TIMEOUT_MS + 30_000;
/** More than any embedder reads. */
const MAX_TEXT_CHARS = 32_000;

type Claim = { scope: string; row: Row; vector?: Float32Array };

async function settle({ store }: Runtime, embedder: Embedder, claims: readonly Claim[]): Promise<void> {
  for (const scope of new Set(claims.map((claim) => claim.scope))) {
    const own = claims.filter((claim) => claim.scope === scope);
    await store.putVectors(
      scope,
      embedder.id,
      own.map(({ row: { id, text }, vector }) => ({ id, text, vector })),
    );
  }
}

/** HTTP 429, as our adapters and the vendors' SDKs report it. */
function isRateLimit(error: unknown, depth = 0): boolean {
  if (typeof error !== "object" || error === null || depth > 4) return false;
  const { status, statusCode, cause } = error as Record<string, unknown>;
  return status === 429 || statusCode === 429 || isRateLimit(cause, depth + 1);
}

/** Gives vectors to the entries that lack one from this embedder, in every scope. */
export class EmbeddingQueue {
  /** Whether a rate limit ended the last run. */
  limited = false;
  private rows = BATCH_ROWS;
  private announced = false;

  constructor(
    private readonly runtime: Runtime,
    private readonly embedder: Embedder,
  ) {}

  /** Gives false if some entries failed: those are announced and left for a later run. */
  async run(signal: AbortSignal): Promise<boolean> {
    const { runtime, embedder } = this;
    this.limited = this.announced = false;
    // Failed rows stay claimed until the run ends, so that it does not meet them again.
    const failed = new Map<string, Claim>();
    let saved = 0;
    try {
      for (let working = true; working && !this.limited && !signal.aborted; ) {
        const now = runtime.now();
        const work = { kind: "embed", embedder: embedder.id } as const;
        const leased: Claim[] = await runtime.store.lease(work, { now, until: now + LEASE_MS, limit: this.rows });
        if (leased.length === 0) break;
        const claims = leased.filter(({ scope, row }) => !failed.has(`${scope}\0${row.id}`));
        const left = await this.embed(claims, signal);
        if (left.length > 0 && !this.limited) {
          // If a harmless text works, the fault is in some of these, and they must not hold up the others.
          const ping = (signal: AbortSignal) => embedTexts(embedder, ["ping"], { purpose: "document", signal });
          working = (await this.attempt(ping, signal)) !== undefined;
          if (working) await this.embedHalves(left, signal);
        }
        for (const claim of claims) {
          if (claim.vector) saved++;
          else failed.set(`${claim.scope}\0${claim.row.id}`, claim);
        }
        // A rate limit that lets nothing through may be one that a batch of this size never fits in.
        if (!this.limited) this.rows = Math.min(2 * this.rows, BATCH_ROWS);
        else if (saved === 0) this.rows = Math.max(Math.floor(claims.length / 4), 1);
        // With a local store and embedder nothing above waits, and the host's timers and I/O would starve.
        await sleep(0);
      }
    } finally {
      await settle(runtime, embedder, [...failed.values()]);
    }
    return failed.size === 0;
  }

  /** Undefined after a failure. The first of a run is announced. */
  private async attempt<Result>(task: (signal: AbortSignal) => Promise<Result>, signal: AbortSignal) {
    try {
      return await within(
        { ms: EMBED_TIMEOUT_MS, what: `The embedder "${this.embedder.id}"`, signal, detached: true },
        task,
      );
    } catch (error) {
      if (error instanceof MemoryError && error.code.startsWith("store_")) throw error;
      if (!signal.aborted && !this.announced)
        this.runtime.events.announce("error", toMemoryError(error, "embedder_failed", "Embedding failed"));
      this.announced = true;
      this.limited = isRateLimit(error);
      return undefined;
    }
  }

  /** Saves each batch of vectors as it comes, and gives the claims that got none. */
  private async embed(claims: readonly Claim[], signal: AbortSignal): Promise<Claim[]> {
    const left = [...claims];
    const texts = claims.map(({ row }) => firstChars(row.text, MAX_TEXT_CHARS));
    const task = async (signal: AbortSignal) => {
      for await (const vectors of vectorBatches(this.embedder, texts, { purpose: "document", signal })) {
        signal.throwIfAborted();
        const batch = left.slice(0, vectors.length);
        await settle(
          this.runtime,
          this.embedder,
          batch.map((claim, index) => ({ ...claim, vector: vectors[index] })),
        ).catch((error: unknown) => {
          throw toMemoryError(error, "store_failed", "Saving vectors failed");
        });
        for (const [index, claim] of left.splice(0, batch.length).entries()) claim.vector = vectors[index];
      }
    };
    if (claims.length > 0) await this.attempt(task, signal);
    return [...left];
  }

  /** Narrows a failure down to the texts that cause it, in few requests. */
  private async embedHalves(claims: readonly Claim[], signal: AbortSignal): Promise<void> {
    const middle = Math.ceil(claims.length / 2);
    for (const half of [claims.slice(0, middle), claims.slice(middle)]) {
      if (this.limited || signal.aborted) return;
      const left = await this.embed(half, signal);
      if (left.length > 1) await this.embedHalves(left, signal);
    }
  }
}
