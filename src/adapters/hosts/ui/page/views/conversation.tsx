import { useEffect } from "preact/hooks";
import type { Entry } from "../../../../../core/api/records.js";
import type { ThreadMessages } from "../../../../../core/api/scope.js";
import type { Work } from "../../protocol.js";
import { go, href, type Params } from "../address.js";
import { Card, Heading } from "../parts/controls.js";
import { Rows } from "../parts/rows.js";
import { Empty, Loaded, Paged } from "../parts/states.js";
import { Turn } from "../parts/text.js";
import { useRead, useWorkspace } from "../state.js";
import { capitalized, clock, count, moment, titleOf } from "../words.js";

const PAGE = 50;

export function Handover({ text }: { text: string }) {
  const parts = text.split("\n").flatMap((line) => {
    const [, label, rest] = /^([^:]+): (.*)/.exec(line) ?? [];
    return label ? { label, rest } : [];
  });
  return (
    <dl class="pairs">
      {parts.map(({ label, rest }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd class="text">{rest}</dd>
        </div>
      ))}
    </dl>
  );
}

const isNotable = ({ action }: Entry): boolean => action?.outcome !== "ok" && action?.outcome !== "unknown";

export const Actions = ({ work: { actions, hasMore } }: { work: Work }) => (
  <ol class="actions">
    {hasMore && <li class="hint">These are the last {actions.length}.</li>}
    {actions.map((entry) => (
      <li key={entry.id}>
        <time dateTime={entry.at}>{clock(entry.at)}</time>
        <code class="text">{entry.text.replace(` (${entry.action?.outcome})`, "")}</code>
        {entry.action && isNotable(entry) && (
          <span class={`badge ${entry.action.outcome === "failed" ? "bad" : ""}`}>
            {capitalized(entry.action.outcome)}
          </span>
        )}
      </li>
    ))}
  </ol>
);

function Messages({
  page,
  id,
  around,
  memory,
}: {
  page: ThreadMessages;
  id: string;
  around?: string;
  memory?: string;
}) {
  const { messages, offset, total, hasMore } = page;
  const { value: origin } = useRead(async (client) => (memory ? client.ask("origin", { id: memory }) : null), [memory]);
  const from = (start: number) => href("conversation", { id, memory, offset: String(Math.max(0, start)) });
  useEffect(() => {
    if (history.state?.top) return;
    const found = document.querySelector(".found");
    if (found) found.scrollIntoView({ block: "center" });
    else scrollTo(0, 0);
  }, [around, offset]);
  const span = total > messages.length && `${offset + 1} to ${offset + messages.length} of ${total}`;
  return (
    <Card title="Messages" aside={<span class="hint">{span}</span>}>
      <div class="turns">
        {offset > 0 && <a href={from(offset - PAGE)}>Earlier messages</a>}
        {messages.map((entry) => (
          <div key={entry.id} class={entry.id === around ? "found" : undefined}>
            <Turn entry={entry} marks={origin?.sources.find((source) => source.entry.id === entry.id)?.marks} />
          </div>
        ))}
        {hasMore && <a href={from(offset + PAGE)}>Later messages</a>}
      </div>
    </Card>
  );
}

export function Conversation({ id = "", around, offset, memory }: Params) {
  const { client, forget } = useWorkspace();
  const start = /^\d+$/.test(offset ?? "") ? { offset: Number(offset) } : { around };
  const page = useRead(() => client.call("threads/fetch", id, { ...start, limit: PAGE }), [id, start]);
  const { value: work } = useRead(() => client.ask("work", { threadId: id }), [id]);
  const thread = page.value?.thread;
  const about = thread && `${count(thread.messageCount, "message")}, from ${moment(thread.startedAt)}`;

  return (
    <>
      <Heading title={thread ? titleOf(thread) : "Conversation"} about={about}>
        {thread?.scope === client.scope && (
          <button type="button" onClick={() => forget({ threadId: id }, () => go("timeline"))}>
            Forget this conversation
          </button>
        )}
      </Heading>
      <Loaded from={page}>
        {(value) =>
          thread ? (
            <div class="columns">
              <Messages page={value} id={id} around={around} memory={memory} />
              <div class="stack">
                {work?.handover && (
                  <Card title="Handover">
                    <Handover text={work.handover} />
                  </Card>
                )}
                {work && work.actions.length > 0 && (
                  <Card title="Actions">
                    <Actions work={work} />
                  </Card>
                )}
                <Card title="Remembered from it">
                  <Paged
                    inputs={[id]}
                    read={(_, cursor) =>
                      client.call("list", {
                        threadId: id,
                        kinds: ["memory", "summary"],
                        includeSuperseded: true,
                        cursor,
                      })
                    }
                    empty={<p class="hint">No fact was drawn from it. Its messages can still be recalled.</p>}
                  >
                    {(entries) => <Rows entries={entries} hideSubject />}
                  </Paged>
                </Card>
              </div>
            </div>
          ) : (
            <Empty title="There is no such conversation">
              It may have been forgotten. The <a href={href("timeline")}>timeline</a> has the others.
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}
