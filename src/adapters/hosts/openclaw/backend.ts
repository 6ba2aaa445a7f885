import { AsyncResource } from "node:async_hooks";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Memory, ScopeOptions } from "../../../core/api/memory.js";
import type { Scope } from "../../../core/api/scope.js";
import type { LanguageModel } from "../../../core/ports.js";
import { isTimeZone } from "../../../extractors/text/zones.js";
import { createMemory } from "../../../memory.js";
import { receiptLog } from "../../receipts/index.js";
import { sqliteStore } from "../../stores/sqlite/index.js";
import { embedderFromConfig } from "../embedder-config.js";
import { remoteScope } from "../http/index.js";
import { activeHooks, type Config } from "./config.js";
import type { HostApi } from "./host.js";

/** A local file or a server. Opening either does no I/O. */
export interface Backend {
  location: string;
  scope(name: string, options: Pick<ScopeOptions, "alsoRead">): Scope;
  /** Absent for a server. */
  memory?: Memory;
}

/** The host refuses a call from work that a finished hook left behind, so each runs in the context that made this. */
function hostModel(api: HostApi): LanguageModel {
  return {
    complete: AsyncResource.bind(async ({ system, prompt, signal }: Parameters<LanguageModel["complete"]>[0]) => {
      const messages = [{ role: "user" as const, content: prompt }];
      return (await api.runtime.llm.complete({ systemPrompt: system, messages, signal, purpose: "memory digest" }))
        .text;
    }),
  };
}

export function timeZoneOf(api: HostApi, config: Config): string {
  const zones = [
    config.timeZone,
    api.config.agents?.defaults?.userTimezone,
    Intl.DateTimeFormat().resolvedOptions().timeZone,
  ];
  return zones.find((zone) => zone && isTimeZone(zone)) ?? "UTC";
}

export function openBackend(api: HostApi, config: Config, options: { folder: string; background: boolean }): Backend {
  const timeZone = timeZoneOf(api, config);
  const { apiUrl: url, apiKey = process.env.RECALLKIT_API_KEY || undefined } = config;
  if (url) {
    return {
      location: new URL(url).origin,
      scope: (scope, { alsoRead }) => remoteScope({ url, apiKey, scope, alsoRead, timeZone }),
    };
  }

  const pathOf = (path: string) =>
    /^~[/\\]/.test(path) ? join(homedir(), path.slice(2)) : resolve(options.folder, path);
  const location = pathOf(config.dbPath ?? "memory.db");
  // The plugin runs from a temporary copy, in which a downloaded model would not last.
  const embedder =
    config.embedder?.provider === "local"
      ? { ...config.embedder, cacheDir: pathOf(config.embedder.cacheDir ?? "models") }
      : config.embedder;
  const memory = createMemory({
    store: sqliteStore(location),
    embedder: embedder && embedderFromConfig(embedder),
    model: config.distill ? hostModel(api) : undefined,
    redact: config.redact,
    timeZone,
    background: options.background,
    defaults: {
      digest: { ...config.defaults?.digest, automatic: activeHooks(config).has("digest") },
    },
  });
  if (config.receiptLog) {
    const { path, ...logOptions } = config.receiptLog;
    memory.on("recall", receiptLog(pathOf(path), logOptions));
  }
  return { location, memory, scope: (name, scopeOptions) => memory.scope(name, scopeOptions) };
}
