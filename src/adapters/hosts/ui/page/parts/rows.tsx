import { useState } from "preact/hooks";
import type { MemoryFields } from "../../../../../core/api/inputs.js";
import type { Entry } from "../../../../../core/api/records.js";
import type { Category, MemoryType } from "../../../../../extractors/types.js";
import { href } from "../address.js";
import { useAction, useWorkspace } from "../state.js";
import { authorOf, day, eventDate, hasExpired, SUBJECTS } from "../words.js";
import { oneOf, Select } from "./controls.js";
import { Editor } from "./editor.js";
import { Icon, type IconName } from "./icons.js";
import { Problem } from "./states.js";

/** A message is seen in its conversation, and anything else by itself. */
export function addressOf({ id, kind, threadId }: Entry): string {
  if (kind === "action" && threadId) return href("conversation", { id: threadId });
  return kind === "message" && threadId ? href("conversation", { id: threadId, around: id }) : href("memory", { id });
}

export const Subject = ({ category }: { category: Category }) => (
  <span class={`subject ${category}`}>{SUBJECTS[category]}</span>
);

export function Labels({ entry, hideSubject }: { entry: Entry; hideSubject?: boolean }) {
  const { scope } = useWorkspace().client;
  const { kind, category, speaker, eventAt, expiresAt, supersededAt } = entry;
  return (
    <div class="meta">
      {kind !== "memory" && <b>{authorOf(entry)}</b>}
      {category && !hideSubject && <Subject category={category} />}
      {kind === "memory" && speaker && <b>{speaker}</b>}
      <time dateTime={entry.at}>{day(entry.at)}</time>
      {eventAt && eventDate(eventAt) !== day(entry.at) && <span>about {eventDate(eventAt)}</span>}
      {entry.pinned && <span class="badge good">Pinned</span>}
      {supersededAt && <span class="badge">Replaced {day(supersededAt)}</span>}
      {expiresAt && !supersededAt && (
        <span class="badge">
          {hasExpired(entry) ? "Expired" : "Until"} {day(expiresAt)}
        </span>
      )}
      {entry.scope !== scope && <span class="badge">Shared from {entry.scope}</span>}
    </div>
  );
}

const Tool = (props: { icon: IconName; label: string; isOn?: boolean; onClick(): void }) => (
  <button
    type="button"
    class={`tool ${props.icon}`}
    title={props.label}
    aria-label={props.label}
    aria-pressed={props.isOn}
    onClick={props.onClick}
  >
    <Icon name={props.icon} />
  </button>
);

const TYPE_OF: Partial<Record<Category, MemoryType>> = {
  instruction: "procedure",
  decision: "decision",
  plan: "plan",
  event: "event",
};

/** Some types decide the subject, so moving a memory can change its type too. */
function movedTo(category: Category, { type }: Entry): MemoryFields {
  const isDeciding = Object.values(TYPE_OF).some((other) => other === type);
  return { category, type: TYPE_OF[category] ?? (isDeciding ? "fact" : type) };
}

function RowEditor({ entry, onClose }: { entry: Entry; onClose(): void }) {
  const { client, changed } = useWorkspace();
  const [chosen, setChosen] = useState<Category>();
  async function save(text: string): Promise<void> {
    await client.call("update", entry.id, { text, ...(chosen && movedTo(chosen, entry)) });
    changed("Saved.");
  }
  return (
    <Editor label="Memory" text={entry.text} save={save} onClose={onClose}>
      <Select
        label="File under"
        value={chosen ?? entry.category}
        options={SUBJECTS}
        onChange={(name) => setChosen(oneOf(SUBJECTS, name))}
      />
    </Editor>
  );
}

interface RowProps {
  entry: Entry;
  hideSubject?: boolean;
  /** On the entry's own page, where the text is whole and no link. */
  isWhole?: boolean;
  onForgotten?(): void;
}

/** An entry, with the means to pin, edit and forget it. */
export function Row({ entry, hideSubject, isWhole, onForgotten }: RowProps) {
  const { client, changed, forget } = useWorkspace();
  const [isEditing, setEditing] = useState(false);
  const { run, error } = useAction();
  const { id, text, pinned = false, supersededAt } = entry;
  const isOwn = entry.scope === client.scope;
  const isEditable = isOwn && entry.kind === "memory" && !supersededAt;

  async function pin(): Promise<void> {
    await client.call("update", id, { pinned: !pinned });
    changed(pinned ? "Unpinned." : "Pinned. It now comes first in the profile.");
  }

  return (
    <div class={`row ${supersededAt || hasExpired(entry) ? "past" : ""} ${isWhole ? "whole" : ""}`}>
      {isEditing && <RowEditor entry={entry} onClose={() => setEditing(false)} />}
      <div class="row-body" hidden={isEditing}>
        {isWhole ? (
          <p class="text" dir="auto">
            {text}
          </p>
        ) : (
          <a class="text clamp" dir="auto" href={addressOf(entry)}>
            {text.slice(0, 1000)}
          </a>
        )}
        <Labels entry={entry} hideSubject={hideSubject} />
        <Problem error={error} />
      </div>
      <div class="tools" hidden={isEditing}>
        {isEditable && <Tool icon="pin" label="Pin" isOn={pinned} onClick={() => run(pin)} />}
        {isEditable && <Tool icon="edit" label="Edit" onClick={() => setEditing(true)} />}
        {isOwn && <Tool icon="forget" label="Forget" onClick={() => forget({ id }, onForgotten)} />}
      </div>
    </div>
  );
}

export const Rows = ({ entries, hideSubject }: { entries: Entry[]; hideSubject?: boolean }) => (
  <ul class="rows">
    {entries.map((entry) => (
      <li key={`${entry.id} ${entry.scope}`}>
        <Row entry={entry} hideSubject={hideSubject} />
      </li>
    ))}
  </ul>
);
