import type { Entry } from "../../../../../core/api/records.js";
import type { Origin } from "../../protocol.js";
import { go, href, type Params } from "../address.js";
import { Card, Heading } from "../parts/controls.js";
import { Disputes } from "../parts/disputes.js";
import { Row, Rows } from "../parts/rows.js";
import { Loaded } from "../parts/states.js";
import { Turn } from "../parts/text.js";
import { useRead } from "../state.js";
import { capitalized, day, KINDS, moment } from "../words.js";

function Sources({ origin: { entry, sources } }: { origin: Origin }) {
  const { id, kind, source, threadId } = entry;
  const unlisted = (entry.sources?.length ?? 0) - sources.length;
  return (
    <Card title="Where it came from">
      {sources.map(({ entry: stating, marks, context }) => (
        <div key={stating.id} class="turns">
          {context.map((turn) => (
            <Turn key={turn.id} entry={turn} />
          ))}
          <Turn entry={stating} marks={marks} />
          {stating.threadId && (
            <a href={href("conversation", { id: stating.threadId, around: stating.id, memory: id })}>
              See it in the conversation
            </a>
          )}
        </div>
      ))}
      {sources.length > 0 && unlisted > 0 && <p class="hint">It is stated in {unlisted} more places.</p>}
      {sources.length === 0 && (
        <p>
          {source && `From the document ${source}. `}
          {threadId && <a href={href("conversation", { id: threadId })}>See its conversation</a>}
          {!source && !threadId && kind === "memory" && "It was saved or edited directly, by a person or by the agent."}
        </p>
      )}
    </Card>
  );
}

function Versions({ id }: { id: string }) {
  const history = useRead((client) => client.call("history", id), [id]);
  return (
    <Card title="Versions">
      <Loaded from={history}>
        {(versions) =>
          versions.length < 2 ? (
            <p class="hint">It has not changed.</p>
          ) : (
            <ol class="rail">
              {versions
                .toReversed()
                .sort((a, b) => Number(!b.supersededAt) - Number(!a.supersededAt))
                .map((version) => (
                  <li key={version.id} class={version.supersededAt ? "past" : "now"}>
                    <a
                      class="text clamp"
                      dir="auto"
                      href={href("memory", { id: version.id })}
                      aria-current={version.id === id}
                    >
                      {version.text}
                    </a>
                    <div class="meta">
                      {version.supersededAt
                        ? `Said ${day(version.at)}, replaced ${day(version.supersededAt)}`
                        : `Current since ${day(version.at)}`}
                    </div>
                  </li>
                ))}
            </ol>
          )
        }
      </Loaded>
    </Card>
  );
}

function Related({ id }: { id: string }) {
  const { value } = useRead((client) => client.call("connections", { id }, { limit: 5 }), [id]);
  return value?.related.length ? (
    <Card title="Related">
      <Rows entries={value.related} />
    </Card>
  ) : null;
}

function Details({ entry }: { entry: Entry }) {
  // A claim without a value only names a topic.
  const claims = entry.claims?.flatMap(({ subject, attribute, value, denied }) =>
    value ? `${[subject, attribute].filter(Boolean).join(", ")}: ${denied ? "not " : ""}${value}` : [],
  );
  const details = {
    Type: entry.type && capitalized(entry.type),
    Title: entry.title,
    Asserts: claims?.join("\n"),
    Tags: entry.tags?.join(", "),
    Confidence: entry.confidence?.toFixed(2),
    Importance: entry.importance?.toFixed(2),
    Said: moment(entry.at),
    Stored: moment(entry.recordedAt),
    Metadata: Object.entries(entry.metadata ?? {})
      .map(([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`)
      .join("\n"),
    Id: entry.id,
  };
  return (
    <Card title="Details">
      <dl class="pairs">
        {Object.entries(details).map(
          ([name, value]) =>
            value && (
              <div key={name}>
                <dt>{name}</dt>
                <dd class="text">{value}</dd>
              </div>
            ),
        )}
      </dl>
    </Card>
  );
}

export function Memory({ id = "" }: Params) {
  const origin = useRead((client) => client.ask("origin", { id }), [id]);
  return (
    <>
      <Heading title={KINDS[origin.value?.entry.kind ?? "memory"]} about={<a href={href("")}>All memories</a>} />
      <Loaded from={origin}>
        {(value) => (
          <div class="columns">
            <div class="stack">
              <div class="card">
                <Row entry={value.entry} isWhole onForgotten={() => go("")} />
              </div>
              <Disputes disputes={value.disputes} />
              <Sources origin={value} />
              <Related id={id} />
            </div>
            <div class="stack">
              {value.entry.kind === "memory" && <Versions id={id} />}
              <Details entry={value.entry} />
            </div>
          </div>
        )}
      </Loaded>
    </>
  );
}
