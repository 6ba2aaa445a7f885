import type { Scope } from "../../../core/api/scope.js";
import { createRuntime } from "../../../core/runtime.js";
import { bootstrapPolicy } from "../../../recall/hooks/bootstrap.js";
import { enrichPolicy } from "../../../recall/hooks/enrich.js";
import { runHook } from "../../../recall/hooks/hook.js";
import { recallPolicy } from "../../../recall/hooks/recall.js";
import { openStore } from "../../stores/sqlite/store.js";
import type { Config } from "../cli/config-file.js";
import { DEFAULT_SCOPE, type OpenSettings, systemTimeZone } from "../cli/session.js";
import { projectScope } from "./project.js";

export interface Reader {
  scope: Pick<Scope, "bootstrap" | "recall" | "enrich">;
  config: Config;
}

export interface PlainReader extends Reader {
  close(): Promise<void>;
}

type Settings = Required<Pick<OpenSettings, "folder" | "countTokens" | "lockTimeoutMs" | "onFault">>;

/**
 * A project's memory as `Session.open` gives it when nothing is set. Every option is then the hook's own, so this goes
 * round the facade, whose schemas take about as long to build as the search takes.
 */
export function plainReader(db: string, personal = DEFAULT_SCOPE, settings: Settings): PlainReader {
  const { folder, countTokens, lockTimeoutMs, onFault } = settings;
  const [name, timeZone, store] = [projectScope(folder), systemTimeZone(), openStore(db, { lockTimeoutMs })];
  const runtime = createRuntime({ store, timeZone, countTokens, background: false });
  runtime.events.on("error", ({ message }: Error) => onFault(message));
  const context = { runtime, name, readable: [...new Set([name, personal])], timeZone };
  return {
    config: {},
    scope: {
      bootstrap: (options = {}) => runHook(context, "bootstrap", () => bootstrapPolicy(context, options)),
      recall: (prompt, options = {}) => runHook(context, "recall", () => recallPolicy(context, prompt, options)),
      enrich: (input) => runHook(context, "enrich", () => enrichPolicy(context, input)),
    },
    close: () => store.close(),
  };
}
