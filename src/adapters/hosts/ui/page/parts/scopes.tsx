import { useState } from "preact/hooks";
import { go, href } from "../address.js";
import { askStore } from "../api.js";
import { useAsync } from "../state.js";
import { number } from "../words.js";
import { Dialog } from "./controls.js";
import { Icon } from "./icons.js";
import { Loaded } from "./states.js";

/** A project's scope is named by its whole path, of which the end tells most. */
const shortened = (scope: string): string => scope.replace(/^project:.+\/([^/]+)$/, "$1 (project)");

function ScopeList({ scope, view, onClose }: { scope: string; view: string; onClose(): void }) {
  const [{ query, edits }, setTyped] = useState({ query: "", edits: 0 });
  const found = useAsync(async () => ({ query, ...(await askStore("scopes", { query })) }), [], edits);

  async function openFirst(event: Event): Promise<void> {
    event.preventDefault();
    const { names } = await askStore("scopes", { query }).catch(() => ({ names: [] }));
    go(view, { scope: names[0] ?? (query || scope) });
    onClose();
  }

  return (
    <Dialog title="Whose memory?" onClose={onClose}>
      <form onSubmit={openFirst}>
        <input
          aria-label="Find a scope"
          placeholder="Find a scope"
          onInput={(event) => setTyped({ query: event.currentTarget.value.trim(), edits: edits + 1 })}
        />
      </form>
      <Loaded from={found}>
        {({ names, total, query: asked }) => (
          <>
            <ul class="choices">
              {[...names, ...(asked && !names.includes(asked) ? [asked] : [])].map((name, index) => (
                <li key={name}>
                  <a href={href(view, { scope: name })} aria-current={name === scope} onClick={onClose}>
                    {index < names.length ? name : `Start the scope “${name}”`}
                  </a>
                </li>
              ))}
            </ul>
            {total > names.length && <p class="hint">{number(total - names.length)} more. Type to narrow the list.</p>}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

export function ScopePicker({ scope, view }: { scope: string; view: string }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="scope" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <span>
          <small>Scope</small> <b title={scope}>{shortened(scope)}</b>
        </span>
        <Icon name="choose" />
      </button>
      {isOpen && <ScopeList scope={scope} view={view} onClose={() => setOpen(false)} />}
    </>
  );
}
