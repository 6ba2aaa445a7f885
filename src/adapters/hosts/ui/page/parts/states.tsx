import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Page } from "../../../../../core/api/records.js";
import type { Client } from "../api.js";
import { type Loading, useRead } from "../state.js";

export const Problem = ({ error, retry }: { error?: Error; retry?: () => void }) =>
  error ? (
    <div class="problem" role="alert">
      <span>{error.message}</span>
      {retry && (
        <button type="button" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  ) : null;

export const Empty = ({ title, children }: { title: string; children: ComponentChildren }) => (
  <div class="empty">
    <strong>{title}</strong>
    <p>{children}</p>
  </div>
);

export function Loaded<Value>({ from, children }: { from: Loading<Value>; children(value: Value): ComponentChildren }) {
  if (from.error) return <Problem error={from.error} retry={from.retry} />;
  if (from.value !== undefined) return <>{children(from.value)}</>;
  return (
    <p class="loading" role="status">
      Loading…
    </p>
  );
}

interface PagedProps<Item> {
  read(client: Client, cursor?: string): Promise<Page<Item>>;
  inputs: unknown[];
  empty: ComponentChildren;
  children(items: Item[]): ComponentChildren;
}

/** A list that grows by a page at a time. All its pages are read again on a change, so that none overlap. */
export function Paged<Item>({ read, inputs, empty, children }: PagedProps<Item>) {
  const key = JSON.stringify(inputs);
  const [wanted, setWanted] = useState({ key, pages: 1 });
  const pages = wanted.key === key ? wanted.pages : 1;
  const loading = useRead(
    async (client) => {
      let all = await read(client);
      for (let count = 1; all.cursor && (count < pages || all.items.length === 0); count++) {
        const next = await read(client, all.cursor);
        all = { ...next, items: [...all.items, ...next.items] };
      }
      return all;
    },
    inputs,
    pages,
  );
  return (
    <Loaded from={loading}>
      {({ items, cursor }) => (
        <>
          {items.length > 0 ? children(items) : empty}
          {cursor && (
            <button type="button" class="more" onClick={() => setWanted({ key, pages: pages + 1 })}>
              Show more
            </button>
          )}
        </>
      )}
    </Loaded>
  );
}
