import type { ComponentChildren } from "preact";
import { go } from "../address.js";
import { credentials } from "../api.js";
import { Problem } from "../parts/states.js";

export const Brand = () => (
  <div class="brand">
    <img src="icon.svg" alt="" />
    recallkit
  </div>
);

/** What stands in place of the page until a scope is open. */
export const Welcome = ({ children }: { children: ComponentChildren }) => (
  <main class="welcome">
    <Brand />
    {children}
  </main>
);

function Ask({ onAnswer, children }: { children: ComponentChildren; onAnswer(text: string): void }) {
  function submit(event: Event & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    onAnswer(String(new FormData(event.currentTarget).get("answer")).trim());
  }
  return (
    <form class="toolbar" onSubmit={submit}>
      {children}
      <button type="submit" class="primary">
        Open
      </button>
    </form>
  );
}

export function SignIn({ onKey }: { onKey(): void }) {
  function keep(key: string): void {
    credentials.keep(key, "form");
    onKey();
  }
  return (
    <Welcome>
      <h1>This memory is locked</h1>
      <p>
        Open the address that <code>recallkit ui</code> printed, which has a new token each time it starts. If a host
        serves this page, enter your key for it.
      </p>
      {credentials.get() && <Problem error={new Error("The last key or token was not accepted.")} />}
      <Ask onAnswer={keep}>
        <input name="answer" type="password" aria-label="Key" placeholder="Key" required />
      </Ask>
    </Welcome>
  );
}

export const FirstScope = () => (
  <Welcome>
    <h1>Nothing is stored yet</h1>
    <p>A scope is one person's or one project's memory. Name one to start it.</p>
    <Ask onAnswer={(scope) => go("", { scope })}>
      <input name="answer" aria-label="Scope" placeholder="Scope" required />
    </Ask>
  </Welcome>
);
