import type { Memory } from "../../../core/api/memory.js";
import type { Scope } from "../../../core/api/scope.js";
import type { Grant } from "./access.js";

/** A request's key, once it is accepted, and what the handler lets it reach. */
export interface Caller {
  memory: Memory;
  grant: Grant;
  settings: { defaultScope?: string; maxBodyBytes: number; maxImportBytes: number };
  /** Throws unless the key may use these scopes. */
  open(handle: { scope?: string; alsoRead?: string[] }): Scope;
}

/** What `ui()` gives. Its members are for `createHandler` alone, and each gives undefined for a path of another's. */
export interface Ui {
  /** The page's own files. They hold no data, and so need no key. */
  file(path: string): Promise<Response> | undefined;
  call(request: Request, path: string, caller: Caller): Promise<Response> | undefined;
}
