import type { LabelFilters } from "../core/api/inputs.js";
import { ENTRY_KINDS } from "../core/api/records.js";
import { overriding } from "../core/filtered-store.js";
import { labelKeys } from "../core/labels.js";
import type { ScopeContext } from "../core/runtime.js";
import type { RowQuery } from "../core/store.js";
import { narrow } from "./filter.js";

const asksForEntries = ({ kinds }: RowQuery): boolean => ENTRY_KINDS.some((kind) => kinds?.includes(kind));

/**
 * The scope as if it held only the entries that pass these filters. It binds a read that is made of many queries, and
 * is never written through.
 */
export function labelled(context: ScopeContext, filters: LabelFilters): ScopeContext {
  const filter = { keys: labelKeys(filters) };
  if (filter.keys.length === 0) return context;
  const { store } = context.runtime;
  const narrowed = overriding(store, {
    read: (queries) => store.read(queries.map((query) => (asksForEntries(query) ? narrow(filter, query) : query))),
    match: (scope, request) => store.match(scope, { ...request, filter: narrow(filter, request.filter) }),
    nearest: (scope, request) => store.nearest(scope, { ...request, filter: narrow(filter, request.filter) }),
  });
  return { ...context, runtime: { ...context.runtime, store: narrowed } };
}
