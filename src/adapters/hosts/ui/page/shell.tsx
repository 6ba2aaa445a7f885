import type { FunctionComponent } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Access, Forgettable } from "../protocol.js";
import { type Address, href, type Params } from "./address.js";
import { type ApiError, type Client, clientOf, credentials } from "./api.js";
import { ForgetDialog } from "./parts/forget.js";
import { Icon, type IconName } from "./parts/icons.js";
import { ScopePicker } from "./parts/scopes.js";
import { Empty } from "./parts/states.js";
import { useScrollMemory } from "./scroll.js";
import { type Workspace, WorkspaceContext } from "./state.js";
import { Connections } from "./views/connections.js";
import { Conversation } from "./views/conversation.js";
import { Memories } from "./views/memories.js";
import { Memory } from "./views/memory.js";
import { Recall } from "./views/recall.js";
import { Timeline } from "./views/timeline.js";
import { Transfer } from "./views/transfer.js";
import { Brand } from "./views/welcome.js";

const POLL_MS = 3000;
const NOTICE_MS = 5000;

/** A view with an icon is in the menu. The others stand `under` one that is. */
const VIEWS = new Map<string, { title: string; View: FunctionComponent<Params>; icon?: IconName; under?: string }>([
  ["", { title: "Memories", View: Memories, icon: "memories" }],
  ["recall", { title: "Recall", View: Recall, icon: "recall" }],
  ["timeline", { title: "Timeline", View: Timeline, icon: "timeline" }],
  ["connections", { title: "Connections", View: Connections, icon: "connections" }],
  ["transfer", { title: "In and out", View: Transfer, icon: "transfer" }],
  ["memory", { title: "Memory", View: Memory, under: "" }],
  ["conversation", { title: "Conversation", View: Conversation, under: "timeline" }],
]);

/** Calls back when another process, such as the agent, has written to the scope. */
function useWatch(client: Client, onChange: () => void, onLocked: () => void): void {
  useEffect(() => {
    let [known, timer, isOver]: [string | undefined, number, boolean] = [undefined, 0, false];
    async function look(): Promise<void> {
      try {
        const revision = document.hidden && known !== undefined ? known : await client.ask("revision", {});
        if (known !== undefined && revision !== known) onChange();
        known = revision;
      } catch (error) {
        if ((error as ApiError).status === 401) onLocked();
      }
      if (!isOver) timer = window.setTimeout(look, POLL_MS);
    }
    look();
    return () => {
      isOver = true;
      clearTimeout(timer);
    };
  }, [client]);
}

function signOut(): void {
  credentials.clear();
  location.reload();
}

interface Props {
  scope: string;
  address: Address;
  access: Access;
  onLocked(): void;
}

export function Shell({ scope, address: { view, params }, access, onLocked }: Props) {
  const client = useMemo(() => clientOf(scope, access.alsoRead), [scope, access]);
  const [version, setVersion] = useState(0);
  const [notice, setNotice] = useState<{ text: string }>();
  const [doomed, setDoomed] = useState<{ target: Forgettable; after?: () => void }>();
  const main = useRef<HTMLElement>(null);
  const { title = "Not found", View, under = view } = VIEWS.get(view) ?? {};
  const place = `${view} ${params.id ?? ""}`;
  const firstPlace = useRef<string | undefined>(place);

  const workspace: Workspace = {
    client,
    version,
    maxImportBytes: access.maxImportBytes,
    changed(text) {
      setVersion((last) => last + 1);
      if (text) setNotice({ text });
    },
    forget: (target, after) => setDoomed({ target, after }),
  };
  useScrollMemory(place);
  useWatch(client, () => workspace.changed(), onLocked);
  useEffect(() => {
    const timer = setTimeout(() => setNotice(undefined), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  useEffect(() => {
    document.title = `${title} · ${scope} · recallkit`;
    if (firstPlace.current === place) return;
    firstPlace.current = undefined;
    setDoomed(undefined);
    main.current?.focus({ preventScroll: true });
  }, [place]);

  return (
    <WorkspaceContext.Provider value={workspace}>
      <div class="shell">
        <header class="side">
          <button type="button" class="skip" onClick={() => main.current?.focus()}>
            Skip to the content
          </button>
          <Brand />
          <ScopePicker scope={scope} view={under} />
          <nav aria-label="Views">
            {[...VIEWS].map(
              ([name, { title, icon }]) =>
                icon && (
                  <a key={name} href={href(name, { scope })} aria-current={name === under ? "page" : undefined}>
                    <Icon name={icon} />
                    {title}
                  </a>
                ),
            )}
          </nav>
          {credentials.get() && (
            <button type="button" class="quiet leave" onClick={signOut}>
              Sign out
            </button>
          )}
        </header>
        <main ref={main} tabIndex={-1}>
          {View ? (
            <View key={place} {...params} />
          ) : (
            <Empty title="There is no such page">
              Go back to the <a href={href("")}>memories</a>.
            </Empty>
          )}
        </main>
      </div>
      {doomed && <ForgetDialog {...doomed} onClose={() => setDoomed(undefined)} />}
      <div role="status">{notice && <p class="notice">{notice.text}</p>}</div>
    </WorkspaceContext.Provider>
  );
}
