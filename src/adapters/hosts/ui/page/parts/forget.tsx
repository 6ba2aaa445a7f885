import type { ForgetPreview, Forgettable } from "../../protocol.js";
import { useAction, useRead, useWorkspace } from "../state.js";
import { count, KINDS, number } from "../words.js";
import { Dialog } from "./controls.js";
import { Loaded, Problem } from "./states.js";
import { Text } from "./text.js";

function Losses({ preview: { changes, deleted, trimmed, mentions } }: { preview: ForgetPreview }) {
  if (deleted + trimmed === 0) return <p>It is gone already.</p>;
  const unlisted = deleted + trimmed - changes.length;
  return (
    <>
      <p>
        This deletes {count(deleted, "entry", "entries")}
        {trimmed > 0 && ` and cuts sentences out of ${number(trimmed)} more`}. It cannot be undone.
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it */}
      <ul class="losses" tabIndex={0}>
        {changes.map(({ entry, deleted, marks }) => (
          <li key={entry.id}>
            <div class="meta">
              <b>{KINDS[entry.kind]}</b>
              <span class="badge bad">{deleted ? "Deleted" : "Loses what is struck out"}</span>
            </div>
            <Text
              text={entry.text}
              marks={deleted && entry.text.length < 900 ? [[0, entry.text.length]] : marks}
              as="del"
            />
          </li>
        ))}
        {unlisted > 0 && <li class="hint">And {number(unlisted)} more.</li>}
        {mentions.map((entry) => (
          <li key={`stays ${entry.id}`}>
            <div class="meta">
              <b>{KINDS[entry.kind]}</b>
              <span class="badge">Stays, though it has some of the words</span>
            </div>
            <Text text={entry.text} />
          </li>
        ))}
      </ul>
    </>
  );
}

export function ForgetDialog({ target, after, onClose }: { target: Forgettable; after?(): void; onClose(): void }) {
  const { client, changed } = useWorkspace();
  const preview = useRead(() => client.ask("preview", { target }), [target]);
  const { run, isBusy, error } = useAction();

  async function forget(): Promise<void> {
    const { forgotten, notes = [] } = await client.call("forget", target);
    onClose();
    after?.();
    changed([`Forgot ${count(forgotten, "entry", "entries")}.`, ...notes].join(" "));
  }

  return (
    <Dialog title={"id" in target ? "Forget this?" : "Forget this conversation?"} onClose={onClose}>
      <Loaded from={preview}>{(value) => <Losses preview={value} />}</Loaded>
      <Problem error={error} />
      <div class="buttons">
        <button type="button" onClick={onClose}>
          Keep it
        </button>
        <button type="button" class="danger" disabled={isBusy || !preview.value} onClick={() => run(forget)}>
          {isBusy ? "Forgetting…" : "Forget"}
        </button>
      </div>
    </Dialog>
  );
}
