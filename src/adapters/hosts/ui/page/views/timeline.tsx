import { useState } from "preact/hooks";
import type { Entry, Page, Thread } from "../../../../../core/api/records.js";
import { amend, href, type Params } from "../address.js";
import type { Client } from "../api.js";
import { Card, Heading, oneOf, Select } from "../parts/controls.js";
import { Row } from "../parts/rows.js";
import { Empty, Loaded, Paged } from "../parts/states.js";
import { useRead } from "../state.js";
import { clock, count, day, eventDate, titleOf, weekday } from "../words.js";
import { Actions, Handover } from "./conversation.js";

const SHOWS = { "": "Everything", facts: "Facts", plans: "Plans", sessions: "Sessions" };
const PAGE = 50;
const AHEAD = { days: 20, aDay: 10 };

type Happening = { at: string; id: string } & ({ entry: Entry } | { thread: Thread });
type Show = keyof typeof SHOWS | undefined;
/** For each list, the cursor of the page that it is in and how much of that page is used, or null at its end. */
type Place = [cursor: string | null, used: number] | null;

/** Merges the memories and the threads, each of which comes newest first in pages of its own. */
async function readPage(client: Client, show: Show, cursor?: string): Promise<Page<Happening>> {
  const start: Place = [null, 0];
  const places: Place[] = cursor
    ? JSON.parse(cursor)
    : [show === "sessions" ? null : start, show === "facts" || show === "plans" ? null : start];
  const readers = [
    async (cursor?: string): Promise<Page<Happening>> => {
      const types = show === "plans" ? ["plan" as const] : undefined;
      const page = await client.call("list", {
        kinds: ["memory"],
        types,
        includeSuperseded: true,
        limit: PAGE,
        cursor,
      });
      return { ...page, items: page.items.map((entry) => ({ at: entry.at, id: entry.id + entry.scope, entry })) };
    },
    async (cursor?: string): Promise<Page<Happening>> => {
      const page = await client.ask("sessions", { cursor });
      return {
        ...page,
        items: page.items.map((thread) => ({ at: thread.lastAt, id: thread.id + thread.scope, thread })),
      };
    },
  ];
  const lists = await Promise.all(
    readers.map(async (read, index) => {
      const place = places[index];
      const page = place ? await read(place[0] ?? undefined) : { items: [] };
      return { place, page, fresh: page.items.slice(place?.[1]) };
    }),
  );
  // Beyond the end of a page that has a next one, the order is not known yet.
  const ends = lists.map(({ page }) => (page.cursor && page.items.at(-1)?.at) || "");
  const isKnown = ({ at }: Happening): boolean => ends.every((end) => at >= end);
  const next = lists.map(({ place, page, fresh }): Place => {
    const taken = fresh.filter(isKnown).length;
    if (place && taken < fresh.length) return [place[0], place[1] + taken];
    return page.cursor ? [page.cursor, 0] : null;
  });
  const items = lists.toReversed().flatMap(({ fresh }) => fresh.filter(isKnown));
  items.sort((a, b) => b.at.localeCompare(a.at));
  return { items, cursor: next.some(Boolean) ? JSON.stringify(next) : undefined };
}

function Summary({ thread: { id } }: { thread: Thread }) {
  const found = useRead(async (client) => {
    const [work, summaries] = await Promise.all([
      client.ask("work", { threadId: id }),
      client.call("list", { threadId: id, kinds: ["summary"], limit: 1 }),
    ]);
    return { work, summary: summaries.items[0]?.text };
  });
  return (
    <Loaded from={found}>
      {({ work, summary }) => (
        <div class="stack">
          {work.handover ? (
            <Handover text={work.handover} />
          ) : (
            <p class="text">{summary ?? "It has no summary yet."}</p>
          )}
          {work.actions.length > 0 && <Actions work={work} />}
          <a href={href("conversation", { id })}>Read the conversation</a>
        </div>
      )}
    </Loaded>
  );
}

function Session({ thread }: { thread: Thread }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="logged" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <b class="text clamp" dir="auto">
          {titleOf(thread)}
        </b>
        <span class="meta">
          {count(thread.messageCount, "message")}, until {clock(thread.lastAt)}
        </span>
      </summary>
      {isOpen && <Summary thread={thread} />}
    </details>
  );
}

function Days({ happenings }: { happenings: Happening[] }) {
  const days = new Map<string, Happening[]>();
  for (const happening of happenings) days.set(day(happening.at), [...(days.get(day(happening.at)) ?? []), happening]);
  return [...days].map(([date, all]) => (
    <section key={date} class="day">
      <h2>
        {date} <small>{all[0] && weekday(all[0].at)}</small>
      </h2>
      <ul class="card rows">
        {all.map((one) => (
          <li key={one.id}>{"thread" in one ? <Session thread={one.thread} /> : <Row entry={one.entry} />}</li>
        ))}
      </ul>
    </section>
  ));
}

/** The nearest days first. A whole month or year that has begun counts only for a plan. */
async function readAhead(client: Client) {
  const days = await client.call("timeline", { by: "event", from: new Date(), kinds: ["memory"], limit: 1000 });
  const isAhead = ({ eventAt = "", type }: Entry) =>
    eventAt.length > 7 || type === "plan" || Date.parse(eventAt) > Date.now();
  return days
    .map(({ date, entries }) => ({ date, entries: entries.filter(isAhead).slice(0, AHEAD.aDay) }))
    .filter(({ entries }) => entries.length > 0)
    .reverse()
    .slice(0, AHEAD.days);
}

function ComingUp() {
  const ahead = useRead(readAhead);
  return (
    <Card title="Coming up">
      <Loaded from={ahead}>
        {(days) =>
          days.length === 0 ? (
            <p class="hint">No plan has a date ahead.</p>
          ) : (
            <ol class="rail">
              {days.map(({ date, entries }) => (
                <li key={date} class="now">
                  <b>{eventDate(date)}</b>
                  {entries.map(({ id, text }) => (
                    <a key={id} class="text clamp" dir="auto" href={href("memory", { id })}>
                      {text}
                    </a>
                  ))}
                </li>
              ))}
            </ol>
          )
        }
      </Loaded>
    </Card>
  );
}

export function Timeline(params: Params) {
  const show = oneOf(SHOWS, params.show);
  const empty = (
    <Empty title="Nothing here yet">
      Facts and sessions appear as your agent talks, or when you <a href={href("transfer")}>import old chats</a>.
    </Empty>
  );
  return (
    <>
      <Heading title="Timeline" about="Sessions, and what was learned in them, newest first.">
        <Select label="Show" value={show} options={SHOWS} onChange={(show) => amend({ show })} />
      </Heading>
      <div class="columns ahead-first">
        <div class="stack sticky">
          <ComingUp />
        </div>
        <div class="stack">
          <Paged inputs={[show]} read={(client, cursor) => readPage(client, show, cursor)} empty={empty}>
            {(happenings) => <Days happenings={happenings} />}
          </Paged>
        </div>
      </div>
    </>
  );
}
