// All that a reload must keep is in the address: "#/view?scope=...&name=value".

export type Params = Record<string, string | undefined>;

export interface Address {
  view: string;
  params: Params;
}

export function currentAddress(): Address {
  const [, view = "", query = ""] = /^#\/?([^?]*)\??(.*)/.exec(location.hash) ?? [];
  return { view, params: Object.fromEntries(new URLSearchParams(query)) };
}

/** The address of a view, in the current scope unless `params` names another. */
export function href(view: string, params: Params = {}): string {
  const all = Object.entries({ scope: currentAddress().params.scope, ...params });
  const query = new URLSearchParams(all.flatMap(([name, value]) => (value ? [[name, value]] : [])));
  return `#/${view}?${query}`;
}

export function go(view: string, params?: Params): void {
  location.hash = href(view, params);
}

/** Changes parameters of the current view, without a step in the browser's history. */
export function amend(changes: Params): void {
  const { view, params } = currentAddress();
  history.replaceState(history.state, "", href(view, { ...params, ...changes }));
  dispatchEvent(new HashChangeEvent("hashchange"));
}
