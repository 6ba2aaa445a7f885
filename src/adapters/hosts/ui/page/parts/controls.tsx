import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { Icon } from "./icons.js";

const TYPING_MS = 200;

export const Heading = (props: { title: string; about?: ComponentChildren; children?: ComponentChildren }) => (
  <div class="heading">
    <div>
      <h1 dir="auto">{props.title}</h1>
      {props.about && <p>{props.about}</p>}
    </div>
    {props.children}
  </div>
);

export const Card = (props: {
  title: string;
  aside?: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}) => (
  <section class={`card ${props.class ?? ""}`}>
    <div class="card-head">
      <h2 dir="auto">{props.title}</h2>
      {props.aside}
    </div>
    {props.children}
  </section>
);

interface SelectProps {
  label: string;
  value?: string;
  /** By value. "" is the default. */
  options: Record<string, string>;
  onChange(value: string): void;
}

export const Select = ({ label, value = "", options, onChange }: SelectProps) => (
  <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
    {Object.entries(options)
      .sort(([a], [b]) => Number(b === "") - Number(a === ""))
      .map(([name, text]) => (
        <option key={name} value={name}>
          {text}
        </option>
      ))}
  </select>
);

/** The value from an address, if it is one of the options. */
export const oneOf = <Name extends string>(options: Record<Name, string>, value = ""): Exclude<Name, ""> | undefined =>
  value !== "" && Object.hasOwn(options, value) ? (value as Exclude<Name, "">) : undefined;

/** Reports its text once the typing pauses. */
export function SearchBox({
  label,
  value = "",
  onChange,
}: {
  label: string;
  value?: string;
  onChange(text: string): void;
}) {
  const [text, setText] = useState(value);
  useEffect(() => setText((typed) => (typed.trim() === value ? typed : value)), [value]);
  useEffect(() => {
    const timer = setTimeout(() => text.trim() !== value && onChange(text.trim()), TYPING_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return (
    <label class="search">
      <Icon name="search" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
    </label>
  );
}

/** Enter submits, and Shift+Enter starts a line. An input method's own Enter does neither. */
export function submitOnEnter(event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }): void {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

/** Gives the focus back, once its component is gone, to what had it before, or else to the page's content. */
export function useFocusReturn(): void {
  const [before] = useState(() => document.activeElement);
  useEffect(
    () => () => {
      requestAnimationFrame(() => {
        if (document.activeElement !== document.body) return;
        const target = before instanceof HTMLElement && before.isConnected ? before : document.querySelector("main");
        target?.focus({ preventScroll: true });
      });
    },
    [],
  );
}

export function Dialog({ title, onClose, children }: { title: string; onClose(): void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useFocusReturn();
  useEffect(() => {
    dialog.current?.setAttribute("closedby", "any");
    dialog.current?.showModal();
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <h2 id={id}>{title}</h2>
      {children}
    </dialog>
  );
}
