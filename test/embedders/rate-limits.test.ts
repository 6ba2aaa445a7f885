import { createMemory, inMemoryStore } from "recallkit";
import { openAIEmbedder, voyageEmbedder } from "recallkit/embedders";
import { expect, onTestFinished, test, vi } from "vitest";
import { embeddings, refusal, service } from "./support.js";

const tokensOf = (texts) => Math.ceil(texts.join("").length / 4);
const FREE_TIER = { status: 429, body: { detail: "Your limits are 3 RPM and 10K TPM." } };
const TOO_LARGE = refusal(429, "Request too large on tokens per min (TPM): Limit 10000.", { "retry-after": "900" });

/** An account with 3 requests and 10,000 tokens a minute, in which a refused request counts too. */
async function account(whenOversized = FREE_TIER) {
  let [requests, tokens] = [0, 0];
  const taken = [];
  const server = await service((request) => {
    const size = tokensOf(request.body.input);
    if (++requests > 3) return FREE_TIER;
    if (tokens + size > 10_000) return size > 10_000 ? whenOversized : FREE_TIER;
    tokens += size;
    taken.push(...request.body.input);
    return embeddings(request);
  });
  const nextMinute = () => {
    [requests, tokens] = [0, 0];
  };
  return { ...server, taken, nextMinute };
}

async function holding(count, chars, options) {
  const memory = createMemory({ store: inMemoryStore(), background: false, ...options });
  onTestFinished(() => memory.close());
  const errors = [];
  memory.on("error", (error) => errors.push(error));
  const texts = Array.from({ length: count }, (_, id) => `Parcel ${id} `.padEnd(chars, "x"));
  const messages = texts.map((text, id) => ({ id, role: "user", text }));
  await memory.scope("ana").observe({ threadId: "t", messages, extract: false });
  return { memory, texts, errors, embedded: async () => (await memory.status()).embedder.embedded };
}

test.each([
  ["Voyage's free tier", voyageEmbedder, FREE_TIER, 70, 1500],
  ["a 429 that calls the request too large", openAIEmbedder, TOO_LARGE, 70, 1500],
  ["long texts", voyageEmbedder, FREE_TIER, 12, 7900],
  ["short texts", voyageEmbedder, FREE_TIER, 400, 40],
])("every minute saves vectors, and each text is paid for once: %s", async (_, make, refused, count, chars) => {
  const server = await account(refused);
  const embedder = make({ baseURL: server.baseURL, model: "m", maxRetries: 0 });
  const { memory, texts, errors, embedded } = await holding(count, chars, { embedder });
  for (let minute = 0, before = 0; before < count; minute++) {
    expect(minute).toBeLessThan(8);
    const sent = server.requests.length;
    await memory.flush();
    expect(server.requests.length - sent).toBeLessThanOrEqual(6);
    expect(await embedded()).toBeGreaterThan(before);
    before = await embedded();
    expect(before).toBe(server.taken.length);
    server.nextMinute();
  }
  expect(server.taken.sort()).toEqual(texts.sort());
  expect(errors[0].message).toContain("HTTP 429");
});

test("a batch is saved while the next one is still on its way", async () => {
  const seen = [];
  const server = await service(async (request) => {
    seen.push(await context.embedded());
    return embeddings(request);
  });
  const context = await holding(25, 20, {
    embedder: openAIEmbedder({ baseURL: server.baseURL, model: "m", batchSize: 10 }),
  });
  expect(await context.memory.flush()).toEqual({ pending: 0 });
  expect(seen).toEqual([0, 10, 20]);
});

test("a 429 that speaks of too many tokens does not shorten a text", async () => {
  const server = await service((request, count) =>
    count === 1 ? refusal(429, "Too many tokens, over the token limit", { "retry-after": "0" }) : embeddings(request),
  );
  const embedder = openAIEmbedder({ baseURL: server.baseURL, model: "m" });
  const [vector] = await embedder.embed(["x".repeat(900)], { purpose: "document" });
  expect(vector[0]).toBe(900);
});

test("a caller's wrapper of embed is not passed by", async () => {
  const server = await service((request) => embeddings(request));
  const inner = openAIEmbedder({ baseURL: server.baseURL, model: "m" });
  const embed = (texts, options) =>
    inner.embed(
      texts.map((text) => `doc: ${text}`),
      options,
    );
  await (await holding(1, 9, { embedder: { ...inner, embed } })).memory.flush();
  expect(server.requests[0].body.input).toEqual([expect.stringMatching(/^doc: Parcel/)]);
});

test("the caller's own embedder gets smaller batches after a 429, and is left alone for a minute", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const calls = [];
  const embed = async (texts) => {
    const refused = texts.length > 20;
    calls.push({ at: Date.now(), size: texts.length, refused });
    if (refused) throw Object.assign(new Error("Slow down"), { status: 429 });
    return texts.map(() => [1, 1]);
  };
  const ready = holding(40, 20, { embedder: { id: "e", embed }, background: true });
  await vi.advanceTimersByTimeAsync(10 * 60_000);
  expect(await (await ready).embedded()).toBe(40);
  expect(calls.slice(0, 2).map(({ size }) => size)).toEqual([40, 10]);
  expect(calls[1].at - calls[0].at).toBeGreaterThan(60_000);
});
