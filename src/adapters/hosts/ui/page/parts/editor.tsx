import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useAction } from "../state.js";
import { submitOnEnter, useFocusReturn } from "./controls.js";
import { Problem } from "./states.js";

interface Props {
  label: string;
  text?: string;
  save(text: string): Promise<void>;
  onClose(): void;
  /** Further fields. */
  children?: ComponentChildren;
}

/** Edits a memory's text in place. What was typed stays if it cannot be saved. */
export function Editor({ label, text: initial = "", save, onClose, children }: Props) {
  const [text, setText] = useState(initial);
  const { run, isBusy, error } = useAction();
  const field = useRef<HTMLTextAreaElement>(null);
  useFocusReturn();
  useEffect(() => field.current?.focus(), []);

  function submit(event: Event): void {
    event.preventDefault();
    if (text.trim()) run(() => save(text).then(onClose));
  }

  return (
    <form class="editor" onSubmit={submit} onKeyDown={({ key }) => key === "Escape" && onClose()}>
      <textarea
        ref={field}
        dir="auto"
        aria-label={label}
        placeholder="One fact, such as “I am allergic to walnuts.”"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={submitOnEnter}
      />
      <Problem error={error} />
      {initial && <p class="hint">The old wording stays in its history.</p>}
      <div class="buttons">
        {children}
        <button type="button" onClick={onClose}>
          Cancel
        </button>
        <button type="submit" class="primary" disabled={isBusy || !text.trim()}>
          Save
        </button>
      </div>
    </form>
  );
}
