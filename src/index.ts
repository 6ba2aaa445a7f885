export { inMemoryStore } from "./adapters/stores/memory/index.js";
export type {
  BlockOptions,
  DigestOptions,
  DocumentInput,
  EnrichInput,
  Filters,
  ForgetTarget,
  HostMessage,
  Message,
  ObserveInput,
  RecallOptions,
  RememberOptions,
  SearchOptions,
  TimelineOptions,
} from "./core/api/inputs.js";
export type { Memory, MemoryOptions, MemoryStatus } from "./core/api/memory.js";
export type { Connections, Entry, Hit, Pack, Receipt, Thread, WorkingMemory } from "./core/api/records.js";
export type { ForgetResult, Scope } from "./core/api/scope.js";
export { MemoryError, type MemoryErrorCode } from "./core/errors.js";
export type { Embedder, LanguageModel } from "./core/ports.js";
export type { Changes, Row, RowFilter, RowQuery, Store } from "./core/store.js";
export type { Claim, ExtractContext, Extractor, Fact, MemoryType } from "./extractors/types.js";
export { createMemory } from "./memory.js";
export { appendBlock } from "./recall/append.js";
