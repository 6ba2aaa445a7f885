import { firstChars } from "../../extractors/text/slices.js";
import { sleep, within } from "../async.js";
import { toMemoryError } from "../errors.js";
import type { Embedder } from "../ports.js";
import type { Runtime } from "../runtime.js";
import type { Row } from "../store.js";
import { embedTexts } from "../vectors.js";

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

/**
 * Gives vectors to the entries that lack one from this embedder, in every scope. Gives false if some failed: those
 * are announced and left for a later run.
 */
export async function embedPending(runtime: Runtime, embedder: Embedder, signal: AbortSignal): Promise<boolean> {
  let announced = false;
  const attempt = async (texts: string[]): Promise<Float32Array[] | undefined> => {
    try {
      const deadline = { ms: EMBED_TIMEOUT_MS, what: `The embedder "${embedder.id}"`, signal, detached: true };
      return await within(deadline, (signal) => embedTexts(embedder, texts, { purpose: "document", signal }));
    } catch (error) {
      if (!signal.aborted && !announced)
        runtime.events.announce("error", toMemoryError(error, "embedder_failed", "Embedding failed"));
      announced = true;
      return undefined;
    }
  };
  const embed = async (claims: readonly Claim[]): Promise<boolean> => {
    const vectors = await attempt(claims.map(({ row }) => firstChars(row.text, MAX_TEXT_CHARS)));
    for (const [index, claim] of claims.entries()) claim.vector = vectors?.[index];
    return vectors !== undefined;
  };

  // Failed rows stay claimed until the run ends, so that it does not meet them again.
  const failed = new Map<string, Claim>();
  try {
    for (let working = true; working && !signal.aborted; ) {
      const now = runtime.now();
      const work = { kind: "embed", embedder: embedder.id } as const;
      const leased: Claim[] = await runtime.store.lease(work, { now, until: now + LEASE_MS, limit: BATCH_ROWS });
      if (leased.length === 0) break;
      const claims = leased.filter(({ scope, row }) => !failed.has(`${scope}\0${row.id}`));
      if (claims.length > 0 && !(await embed(claims))) {
        // If a harmless text works, the fault is in some of these, and they must not hold up the others.
        working = (await attempt(["ping"])) !== undefined;
        for (const claim of working ? claims : []) await embed([claim]);
      }
      for (const claim of claims) if (!claim.vector) failed.set(`${claim.scope}\0${claim.row.id}`, claim);
      await settle(
        runtime,
        embedder,
        claims.filter(({ vector }) => vector),
      );
      // With a local store and embedder nothing above waits, and the host's timers and I/O would starve.
      await sleep(0);
    }
  } finally {
    await settle(runtime, embedder, [...failed.values()]);
  }
  return failed.size === 0;
}
