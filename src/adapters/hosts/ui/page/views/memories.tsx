import { useState } from "preact/hooks";
import { MEMORY_TYPES } from "../../../../../extractors/types.js";
import type { MemoryFilter } from "../../protocol.js";
import { amend, href, type Params } from "../address.js";
import { Card, Heading, oneOf, SearchBox, Select } from "../parts/controls.js";
import { Disputes } from "../parts/disputes.js";
import { Editor } from "../parts/editor.js";
import { Icon } from "../parts/icons.js";
import { Rows } from "../parts/rows.js";
import { Empty, Loaded, Paged, Problem } from "../parts/states.js";
import { Block, Budget } from "../parts/text.js";
import { useRead, useWorkspace } from "../state.js";
import { capitalized, OUTCOMES, SUBJECTS } from "../words.js";

const TYPES = { "": "Any type", ...Object.fromEntries(MEMORY_TYPES.map((type) => [type, capitalized(type)])) };
const GROUPS = { "": "By subject", newest: "Newest first", ...SUBJECTS };
const SHOWS = { "": "Current", pinned: "Pinned", all: "Past too" };
const ADDED = {
  created: "Remembered.",
  duplicate: "That was known already.",
  superseded: "Remembered. It replaces an earlier memory.",
};

function Profile() {
  const profile = useRead((client) => client.ask("profile", {}));
  return (
    <Card title="Profile" class="profile" aside={profile.value && <Budget receipt={profile.value.receipt} />}>
      <p class="hint">What the agent starts a conversation with, word for word.</p>
      <Loaded from={profile}>
        {({ text, receipt: { reason, faults, cut } }) => (
          <>
            {text ? (
              <Block text={text} />
            ) : (
              <p class="block">{reason === "no-match" ? "Nothing yet." : OUTCOMES[reason]}</p>
            )}
            {cut.some(({ reason }) => reason === "budget") && (
              <p class="hint">Not everything fits. The rest is recalled when a prompt needs it.</p>
            )}
            <Problem error={faults[0] && new Error(faults[0].message)} retry={profile.retry} />
          </>
        )}
      </Loaded>
    </Card>
  );
}

const NoMatch = () => (
  <Empty title="No memory matches">
    Try other words, or <a href={href("")}>clear the search and filters</a>.
  </Empty>
);

const NoMemories = () => (
  <Empty title="No memories yet">
    They appear here as your agent talks. You can also add one, or <a href={href("transfer")}>import old chats</a>.
  </Empty>
);

function BySubject({ filter }: { filter: MemoryFilter }) {
  const subjects = useRead((client) => client.ask("subjects", filter), [filter]);
  if (subjects.value?.length === 0) return filter.type || filter.show ? <NoMatch /> : <NoMemories />;
  return (
    <Loaded from={subjects}>
      {(found) =>
        found.map(({ category, newest, count, hasMore }) => (
          <Card
            key={category}
            title={SUBJECTS[category]}
            class={`dotted ${category}`}
            aside={
              count > newest.length && (
                <a href={href("", { ...filter, subject: category })}>Show all {hasMore ? `${count}+` : count}</a>
              )
            }
          >
            <Rows entries={newest} hideSubject />
          </Card>
        ))
      }
    </Loaded>
  );
}

function AlsoSaid({ query }: { query: string }) {
  const kinds = ["message", "summary", "passage"] as const;
  const { value } = useRead((client) => client.call("search", query, { kinds: [...kinds], minScore: 0.2 }), [query]);
  return value?.length ? (
    <Card title="In conversations and documents">
      <Rows entries={value} />
    </Card>
  ) : null;
}

export function Memories({ q: query, subject, type, show }: Params) {
  const { client, changed } = useWorkspace();
  const [isAdding, setAdding] = useState(false);
  const disputes = useRead(() => client.ask("disputes", {}));
  const category = oneOf(SUBJECTS, subject);
  const filter: MemoryFilter = { type: MEMORY_TYPES.find((name) => name === type), show: oneOf(SHOWS, show) };
  const add = async (text: string) => changed(ADDED[(await client.call("remember", text)).status]);

  return (
    <>
      <Heading title="Memories" about="What the agent knows. Open one to see where it came from.">
        <button type="button" class="primary" onClick={() => setAdding(true)}>
          <Icon name="add" />
          Add a memory
        </button>
      </Heading>
      {isAdding && (
        <Card title="New memory">
          <Editor label="New memory" save={add} onClose={() => setAdding(false)} />
        </Card>
      )}
      <div class="columns profile-first">
        <div class="stack sticky">
          <Profile />
        </div>
        <div class="stack">
          <search class="toolbar">
            <SearchBox label="Search memories" value={query} onChange={(q) => amend({ q })} />
            <Select
              label="Subject"
              value={oneOf(GROUPS, subject)}
              options={GROUPS}
              onChange={(subject) => amend({ subject })}
            />
            <Select label="Type" value={filter.type} options={TYPES} onChange={(type) => amend({ type })} />
            <Select label="Show" value={filter.show} options={SHOWS} onChange={(show) => amend({ show })} />
          </search>
          {query || oneOf(GROUPS, subject) ? (
            <Paged
              inputs={[query, category, filter]}
              read={(_, cursor) => client.ask("memories", { ...filter, query, category, cursor })}
              empty={<NoMatch />}
            >
              {(entries) => (
                <Card title={query ? "Best matches" : GROUPS[category ?? "newest"]}>
                  <Rows entries={entries} hideSubject={category !== undefined} />
                </Card>
              )}
            </Paged>
          ) : (
            <>
              <Disputes disputes={disputes.value ?? []} />
              <BySubject filter={filter} />
            </>
          )}
          {query && !category && !filter.type && !filter.show && <AlsoSaid query={query} />}
        </div>
      </div>
    </>
  );
}
