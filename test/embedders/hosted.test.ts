import { inspect } from "node:util";
import { localEmbedder, openAIEmbedder, voyageEmbedder } from "recallkit/embedders";
import { describe, expect, test } from "vitest";
import { divertFetch, embeddings, eventually, refusal, service, setEnv } from "./support.js";

const KEY = "plain+key/of=ours";
const documents = { purpose: "document" };
const lengthsOf = (vectors) => vectors.map((vector) => vector[0]);
const sizesOf = ({ requests }) => requests.map(({ body }) => body.input.length);
const texts = (count) => Array.from({ length: count }, (_, index) => "x".repeat(1 + (index % 7)));
const bytesOf = ({ body }) => Buffer.byteLength(body.input.join(""));

async function compatible(answer, options = {}) {
  const server = await service(answer);
  return { server, embedder: openAIEmbedder({ model: "m", baseURL: server.baseURL, apiKey: KEY, ...options }) };
}

describe("openAIEmbedder", () => {
  test("sends OpenAI its key, model and dimensions, and gives the vectors in the order of the texts", async () => {
    const server = await service((request) => embeddings(request));
    const asked = divertFetch(server);
    setEnv("OPENAI_API_KEY", KEY);
    const embedder = openAIEmbedder({ model: "text-embedding-3-small", dimensions: 2 });
    expect(asked).toEqual([]);
    expect(lengthsOf(await embedder.embed(["a", "bcd"], documents))).toEqual([1, 3]);
    expect(asked).toEqual(["https://api.openai.com/v1/embeddings"]);
    expect(server.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
    expect(server.requests[0].body).toEqual({
      model: "text-embedding-3-small",
      dimensions: 2,
      encoding_format: "float",
      input: ["a", "bcd"],
    });
  });

  test("keeps within OpenAI's 2,048 texts, 8,192 tokens a text and 300,000 a request", async () => {
    const server = await service((request) => embeddings(request));
    divertFetch(server);
    const embedder = openAIEmbedder({ model: "m", apiKey: KEY });
    expect(lengthsOf(await embedder.embed(texts(2100), documents))).toEqual(texts(2100).map(({ length }) => length));
    expect(sizesOf(server)).toEqual([2048, 52]);
    expect(await embedder.embed(Array(50).fill("語".repeat(9000)), documents)).toHaveLength(50);
    for (const request of server.requests) {
      expect(bytesOf(request)).toBeLessThanOrEqual(300_000);
      expect(Buffer.byteLength(request.body.input[0])).toBeLessThan(8192);
    }
  });

  test("never sends the key in OPENAI_API_KEY to another server", async () => {
    setEnv("OPENAI_API_KEY", KEY);
    const { server, embedder } = await compatible((request) => embeddings(request), { apiKey: undefined });
    await embedder.embed(["a"], documents);
    expect(server.requests[0].url).toBe("/v1/embeddings");
    expect(server.requests[0].headers.authorization).toBeUndefined();
  });

  test("gives Azure a key as api-key and an Entra token as a bearer, and no other server api-key", async () => {
    const server = await service((request) => embeddings(request));
    divertFetch(server);
    const deployment = `${server.origin}/openai/deployments/d?api-version=2024-10-21`;
    for (const [baseURL, apiKey, header] of [
      [deployment, KEY, KEY],
      ["https://acme.openai.azure.com/openai/v1", KEY, KEY],
      [deployment, "eyJ0.eyJ1.sig", undefined],
      [server.baseURL, KEY, undefined],
    ]) {
      await openAIEmbedder({ model: "m", baseURL, apiKey }).embed(["a"], documents);
      expect(server.requests.at(-1).headers["api-key"]).toBe(header);
      expect(server.requests.at(-1).headers.authorization).toBe(`Bearer ${apiKey}`);
    }
  });

  test("adds each purpose's prefix, and sends no blank or malformed text", async () => {
    const { server, embedder } = await compatible((request) => embeddings(request), { prefixes: { query: "q: " } });
    await embedder.embed(["tea"], { purpose: "query" });
    await embedder.embed(["", " \n", "a\ud83d"], documents);
    expect(await embedder.embed([], documents)).toEqual([]);
    expect(server.requests.map(({ body }) => body.input)).toEqual([["q: tea"], ["-", "-", "a\ufffd"]]);
  });

  test("batchSize caps a request", async () => {
    const { server, embedder } = await compatible((request) => embeddings(request), { batchSize: 10 });
    await embedder.embed(texts(25), documents);
    expect(sizesOf(server)).toEqual([10, 10, 5]);
  });

  test("splits a batch that the server calls too large", async () => {
    const { embedder } = await compatible((request) =>
      request.body.input.length > 10 ? refusal(400, "batch size is invalid, at most 10") : embeddings(request),
    );
    expect(lengthsOf(await embedder.embed(texts(70), documents))).toEqual(texts(70).map(({ length }) => length));
  });

  test.each([400, 413, 500])("shortens only the text that is over the context, on status %i", async (status) => {
    const { embedder } = await compatible((request) =>
      request.body.input.some(({ length }) => length > 600)
        ? { status, body: { error: "the input length exceeds the context length" } }
        : embeddings(request),
    );
    expect(lengthsOf(await embedder.embed(["a".repeat(590), "b".repeat(2000)], documents))).toEqual([590, 500]);
  });
});

describe("voyageEmbedder", () => {
  test("tells queries from documents, within 1,000 texts and 120,000 tokens a request", async () => {
    const server = await service((request) => embeddings(request));
    const asked = divertFetch(server);
    setEnv("VOYAGE_API_KEY", KEY);
    const embedder = voyageEmbedder({ dimensions: 2 });
    await embedder.embed(["tea"], { purpose: "query" });
    await embedder.embed(texts(1001), documents);
    expect(asked[0]).toBe("https://api.voyageai.com/v1/embeddings");
    expect(server.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
    expect(server.requests[0].body).toEqual({
      model: "voyage-4",
      input: ["tea"],
      input_type: "query",
      truncation: true,
      output_dimension: 2,
    });
    expect(server.requests[1].body.input_type).toBe("document");
    expect(sizesOf(server)).toEqual([1, 1000, 1]);
    await embedder.embed(Array(40).fill("y".repeat(7000)), documents);
    expect(Math.max(...server.requests.map(bytesOf))).toBeLessThanOrEqual(120_000);
  });
});

describe("a service that fails", () => {
  const firstThen = (first) => (request, count) => (count === 1 ? first : embeddings(request));

  test.each([
    ["seconds", () => ({ "retry-after": "1" }), 1000],
    ["milliseconds", () => ({ "retry-after-ms": "700" }), 700],
    ["a date", () => ({ "retry-after": new Date(Date.now() + 2000).toUTCString() }), 900],
  ])("is not asked again before a Retry-After in %s", async (_, headers, leastMs) => {
    const { server, embedder } = await compatible((request, count) =>
      count === 1 ? refusal(429, "Slow down", headers()) : embeddings(request),
    );
    expect(await embedder.embed(["a"], documents)).toHaveLength(1);
    expect(server.requests[1].at - server.requests[0].at).toBeGreaterThanOrEqual(leastMs);
  });

  test("a long Retry-After fails this call and the next at once", async () => {
    const { server, embedder } = await compatible(() => refusal(429, "Slow down", { "retry-after": "900" }));
    await expect(embedder.embed(["a"], documents)).rejects.toThrow(/rate limited for another \d+ s/);
    await expect(embedder.embed(["b"], documents)).rejects.toThrow(/rate limited/);
    expect(server.requests).toHaveLength(1);
  });

  test.each([refusal(503, "Busy"), "drop"])("is asked again after %j", async (fault) => {
    const { embedder } = await compatible(firstThen(fault));
    expect(await embedder.embed(["a"], documents)).toHaveLength(1);
  });

  test("is given up after maxRetries", async () => {
    const { server, embedder } = await compatible(() => refusal(500, "Oops", { "retry-after": "0" }), {
      maxRetries: 3,
    });
    await expect(embedder.embed(["a"], documents)).rejects.toThrow("answered HTTP 500: Oops");
    expect(server.requests).toHaveLength(4);
  });

  test.each([
    [refusal(401, "Bad key"), "refused the key"],
    [refusal(403, "Project `p` does not have access to model `m`"), "access to model `m`"],
    [refusal(403, "Public access is disabled."), "Public access is disabled."],
    [refusal(403, "Key plain+k... or pl***rs is blocked"), "Key [REDACTED] or [REDACTED] is blocked"],
    [refusal(404, "No such model"), "Check baseURL and model"],
    [refusal(429, "insufficient_quota"), "insufficient_quota"],
    [refusal(200, "Out of credit"), "Out of credit"],
    [{ body: "<html>" }, "unexpected reply"],
    [{ body: { data: [{ embedding: [1] }] } }, "unexpected reply"],
    [{ body: { data: [{ embedding: [1] }, { embedding: [1, 2] }] } }, "dimensions"],
    [{ body: { data: [{ embedding: [1] }, { embedding: [null] }] } }, "unexpected reply"],
    [{ body: { data: Array(2).fill({ index: 0, embedding: [1] }) } }, "indexes"],
  ])("is asked once when it answers %j", async (answer, message) => {
    const { server, embedder } = await compatible(() => answer);
    const error = await embedder.embed(["a", "b"], documents).catch((error) => error);
    expect(error).toMatchObject({ code: "embedder_failed", message: expect.stringContaining(message) });
    expect(server.requests).toHaveLength(1);
  });

  test("times out when it hangs", async () => {
    const { embedder } = await compatible(() => "hang", { timeoutMs: 50, maxRetries: 0 });
    await expect(embedder.embed(["a"], documents)).rejects.toThrow("longer than 50 ms");
  });

  test.each(["hang", refusal(429, "Wait", { "retry-after": "50" })])("can be left during %j", async (answer) => {
    const { server, embedder } = await compatible(() => answer);
    const controller = new AbortController();
    const result = embedder.embed(["a"], { ...documents, signal: controller.signal });
    await eventually(() => expect(server.requests).toHaveLength(1));
    controller.abort(new Error("Enough"));
    await expect(result).rejects.toThrow("Enough");
    await server.requests[0].closed;
  });

  test("a redirect is not followed", async () => {
    const elsewhere = await service((request) => embeddings(request));
    const { embedder } = await compatible(() => ({ status: 307, headers: { location: elsewhere.baseURL }, body: "" }));
    await expect(embedder.embed(["a"], documents)).rejects.toThrow("HTTP 307");
    expect(elsewhere.requests).toEqual([]);
  });

  test.each([200, 400, 401, 403, 500])(
    "cannot put the key into an error by echoing it with status %i",
    async (status) => {
      const { embedder } = await compatible(() => refusal(status, `Got ${KEY} or ${encodeURIComponent(KEY)}`), {
        maxRetries: 0,
      });
      const error = await embedder.embed(["a"], documents).catch((error) => error);
      expect(error.code).toBe("embedder_failed");
      expect(inspect([error, embedder], { depth: 9, showHidden: true })).not.toContain("ours");
    },
  );

  test("a server that is down is named, without the query of its address", async () => {
    const server = await service(() => "drop");
    await server.close();
    const embedder = openAIEmbedder({ model: "m", baseURL: `${server.baseURL}?key=ours`, maxRetries: 0 });
    const { message } = await embedder.embed(["a"], documents).catch((error) => error);
    expect(message).toContain(`${server.baseURL}/embeddings gave no answer (ECONNREFUSED)`);
    expect(message).not.toContain("ours");
  });
});

describe("options", () => {
  test.each([
    [() => openAIEmbedder({ apiKey: KEY }), "options.model"],
    [() => openAIEmbedder({ model: "m", apiKey: "of\nours" }), "options.apiKey"],
    [() => openAIEmbedder({ model: "m", baseURL: "http://kim:ours@localhost/v1" }), "options.baseURL"],
    [() => openAIEmbedder({ model: "m", baseUrl: "http://localhost/v1" }), "baseUrl"],
    [() => voyageEmbedder(), "VOYAGE_API_KEY"],
    [() => localEmbedder({ maxTokens: 0 }), "options.maxTokens"],
  ])("a bad one is named and not quoted: %s", (make, field) => {
    setEnv("VOYAGE_API_KEY", "");
    expect(make).toThrow(field);
    expect(make).not.toThrow("ours");
  });

  test("whatever changes the vectors changes the id, and the key does not", () => {
    const hosted = (options) => openAIEmbedder({ model: "m", apiKey: KEY, ...options });
    const embedders = [
      ...[{}, { model: "n" }, { dimensions: 8 }, { prefixes: { query: "q: " } }].map(hosted),
      voyageEmbedder({ model: "m", apiKey: KEY }),
      ...[{}, { model: "m" }, { dtype: "fp32" }, { pooling: "cls" }, { maxTokens: 64 }].map(localEmbedder),
    ];
    expect(new Set(embedders.map(({ id }) => id)).size).toBe(embedders.length);
    expect(hosted({ apiKey: "other" }).id).toBe(hosted({}).id);
  });

  test("localEmbedder names the package to install when it is absent", async () => {
    const embedder = localEmbedder({ transformers: () => Promise.reject(new Error("Cannot find package")) });
    await expect(embedder.embed(["a"], documents)).rejects.toMatchObject({
      code: "missing_dependency",
      message: expect.stringContaining("npm install @huggingface/transformers"),
    });
  });
});
