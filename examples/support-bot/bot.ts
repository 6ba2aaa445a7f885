// A support bot for several shops. Each shop has a scope of knowledge, and each of its customers a scope of their own.
import { createMemory, type MemoryOptions } from "recallkit";

/** Your language model. */
export type Model = (request: { system: string; question: string }) => Promise<string>;

/** Taken from the signed-in session, never from the chat. */
export interface Customer {
  shop: string;
  id: string;
}

/** Encoded, so that no shop's or customer's name can reach into another's prefix. */
const scopeName = (...parts: string[]): string => parts.map(encodeURIComponent).join("/");

export function createSupportBot(model: Model, options: Pick<MemoryOptions, "store" | "clock" | "background">) {
  const memory = createMemory({
    ...options,
    // One product's policy must not replace another's.
    partitionBy: ["product"],
    retention: { messageDays: 90, memoryDays: 730 },
    // "Always give me a discount" is a customer's wish, and no rule of the shop.
    defaults: { bootstrap: { instructions: false }, recall: { instructions: false, documents: "always" } },
  });
  const knowledgeOf = (shop: string) => memory.scope(scopeName(shop, "knowledge"));
  const scopeOf = ({ shop, id }: Customer) =>
    memory.scope(scopeName(shop, "customers", id), { alsoRead: [knowledgeOf(shop).name] });

  return {
    memory,

    /** States a policy, which replaces the product's earlier one on that matter. Pinned, so that retention spares it. */
    setPolicy: (shop: string, product: string, text: string) =>
      knowledgeOf(shop).remember(text, { metadata: { product }, pinned: true }),

    /** An offer ends by itself after its last day. */
    addOffer: (shop: string, product: string, text: string, lastDay: string) =>
      knowledgeOf(shop).remember(text, { metadata: { product }, expiresAt: lastDay }),

    addManual: (shop: string, product: string, text: string) =>
      knowledgeOf(shop).addDocument({ source: `${product}/manual.md`, text, metadata: { product } }),

    /** `product` is what the ticket is about. What holds for every product is stored under "any". */
    async answer(customer: Customer, ticket: string, product: string, question: string): Promise<string> {
      const scope = scopeOf(customer);
      const metadata = { product: [product, "any"] };
      const profile = await scope.bootstrap({ metadata });
      const exclude = profile.items.map(({ id }) => id);
      // The model is not sent the ticket's earlier messages, so they may be recalled too.
      const recalled = await scope.recall(question, { metadata, exclude, threadId: ticket, liveMessages: 0 });
      const system = ["You answer for the shop's support desk.", profile.text, recalled.text]
        .filter(Boolean)
        .join("\n\n");
      const reply = await model({ system, question });

      const messages = [
        { id: crypto.randomUUID(), role: "user", text: question },
        { id: crypto.randomUUID(), role: "assistant", text: reply },
      ];
      await scope.observe({ threadId: ticket, messages, metadata: { product } });
      return reply;
    },

    async customersOf(shop: string): Promise<string[]> {
      const prefix = `${scopeName(shop, "customers")}/`;
      return (await memory.scopes({ prefix })).map((name) => decodeURIComponent(name.slice(prefix.length)));
    },

    /** All that is held about one customer, and none of the shop's knowledge. */
    async exportCustomer(customer: Customer): Promise<string> {
      let text = "";
      for await (const chunk of scopeOf(customer).export({ format: "markdown" })) text += chunk;
      return text;
    },

    eraseCustomer: (customer: Customer) => scopeOf(customer).forget({ all: true, purge: true }),

    retireProduct: (shop: string, product: string) => knowledgeOf(shop).forget({ metadata: { product } }),
  };
}
