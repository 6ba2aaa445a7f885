/** The source of each file in `dist`. `index` is `recallkit`; the others are its subpaths. */
export const entries = {
  index: "src/index.ts",
  extractors: "src/adapters/extractors.ts",
  sqlite: "src/adapters/stores/sqlite/index.ts",
  postgres: "src/adapters/stores/postgres/index.ts",
  mongodb: "src/adapters/stores/mongodb/index.ts",
  testing: "src/adapters/stores/conformance/index.ts",
  embedders: "src/adapters/embedders/index.ts",
  models: "src/adapters/models/index.ts",
  importers: "src/adapters/importers/index.ts",
  receipts: "src/adapters/receipts/index.ts",
  tools: "src/adapters/hosts/tools/index.ts",
  openclaw: "src/adapters/hosts/openclaw/index.ts",
  "ai-sdk": "src/adapters/hosts/ai-sdk/index.ts",
  langchain: "src/adapters/hosts/frameworks/langchain.ts",
  "openai-agents": "src/adapters/hosts/frameworks/openai-agents.ts",
  mastra: "src/adapters/hosts/frameworks/mastra.ts",
  http: "src/adapters/hosts/http/index.ts",
  ui: "src/adapters/hosts/ui/index.ts",
};

/** The coding agents' hook, which the command loads from a bundle of its own. */
export const hook = "src/adapters/hosts/coding/hook.ts";

export const command = "src/adapters/hosts/cli/main.ts";

/** What `bin` names: it starts a hook by itself, and hands all else to the command. */
export const bin = "src/adapters/hosts/cli/bin.ts";
