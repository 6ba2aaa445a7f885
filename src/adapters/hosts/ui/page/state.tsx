import { createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import type { Forgettable } from "../protocol.js";
import type { Client } from "./api.js";

export interface Workspace {
  client: Client;
  /** Grows with every change to the scope, whoever made it. */
  version: number;
  maxImportBytes: number;
  /** Reads everything again, and tells the user what was done. */
  changed(notice?: string): void;
  /** Shows what would go, and asks. */
  forget(target: Forgettable, after?: () => void): void;
}

export const WorkspaceContext = createContext<Workspace | undefined>(undefined);

export function useWorkspace(): Workspace {
  const workspace = useContext(WorkspaceContext);
  if (!workspace) throw new Error("No scope is open");
  return workspace;
}

export interface Loading<Value> {
  value?: Value;
  error?: Error;
  retry(): void;
}

/** Loads whenever `inputs` change. For a new `version` the last value stays in sight until the next one is there. */
export function useAsync<Value>(load: () => Promise<Value>, inputs: unknown[], version = 0): Loading<Value> {
  const key = JSON.stringify(inputs);
  const [attempt, setAttempt] = useState(0);
  const [state, setState] = useState<{ key: string; value?: Value; error?: Error }>();
  const latest = useRef({ asked: 0, shown: 0 });
  useEffect(() => {
    const turn = ++latest.current.asked;
    // An older answer is still shown, or a scope that changes faster than it loads would never appear.
    const show = (result: { value?: Value; error?: Error }) => {
      if (turn < latest.current.shown) return;
      latest.current.shown = turn;
      setState({ key, ...result });
    };
    load().then(
      (value) => show({ value }),
      (error: Error) => show({ error }),
    );
  }, [key, version, attempt]);
  const retry = () => {
    setState(undefined);
    setAttempt(attempt + 1);
  };
  return { ...(state?.key === key && state), retry };
}

/** Reads from the open scope, and again whenever that changes or `extent` grows. */
export function useRead<Value>(
  read: (client: Client) => Promise<Value>,
  inputs: unknown[] = [],
  extent = 0,
): Loading<Value> {
  const { client, version } = useWorkspace();
  return useAsync(() => read(client), inputs, version + extent);
}

/** Runs one write at a time, and keeps its error for showing. */
export function useAction() {
  const [state, setState] = useState<{ isBusy?: boolean; error?: Error }>({});
  async function run(action: () => Promise<unknown>): Promise<void> {
    if (state.isBusy) return;
    setState({ isBusy: true });
    try {
      await action();
      setState({});
    } catch (error) {
      setState({ error: error as Error });
    }
  }
  return { ...state, run };
}
