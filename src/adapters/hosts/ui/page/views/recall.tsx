import { useEffect, useState } from "preact/hooks";
import type { Receipt } from "../../../../../core/api/records.js";
import type { Explanation, LoggedRecall } from "../../protocol.js";
import { amend, go, type Params } from "../address.js";
import { Candidates } from "../parts/candidates.js";
import { Card, Heading, oneOf, Select, submitOnEnter } from "../parts/controls.js";
import { Empty, Loaded, Problem } from "../parts/states.js";
import { Block, Budget } from "../parts/text.js";
import { useRead } from "../state.js";
import { count, moment, OUTCOMES } from "../words.js";

const FLOORS = { "": "Default floor", strict: "Strict floor", balanced: "Balanced floor", loose: "Loose floor" };
const BUDGETS = { "": "Default budget", "100": "100 tokens", "300": "300 tokens", "1000": "1,000 tokens" };
const CALLS: Record<Receipt["call"], string> = {
  recall: "A prompt",
  bootstrap: "The start of a conversation",
  enrich: "A tool's result",
};

const Outcome = ({ receipt: { reason, faults } }: { receipt: Receipt }) => (
  <>
    {reason !== "injected" && <p>{OUTCOMES[reason] ?? reason}</p>}
    {faults.map(({ message }) => (
      <Problem key={message} error={new Error(message)} />
    ))}
  </>
);

function Trial({ prompt, floor, budget }: { prompt: string; floor?: string; budget?: string }) {
  const maxTokens = Number(oneOf(BUDGETS, budget)) || undefined;
  const args = { prompt, sensitivity: oneOf(FLOORS, floor), maxTokens };
  const trial = useRead((client) => client.ask("explain", args), [args]);
  return (
    <Loaded from={trial}>
      {({ text, ...explanation }) => {
        const { receipt } = explanation;
        const tally = `${receipt.chosen.length} chosen, ${receipt.cut.length} cut. Open a bar for its signals.`;
        return (
          <>
            <Card title="What the agent would get" aside={<Budget receipt={receipt} />}>
              {text && <Block text={text} />}
              <Outcome receipt={receipt} />
            </Card>
            {receipt.chosen.length + receipt.cut.length > 0 && (
              <Card title="Why" aside={<span class="hint">{tally}</span>}>
                <Candidates explanation={explanation} />
              </Card>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

function Logged({ recall }: { recall: LoggedRecall & Explanation }) {
  const [isOpen, setOpen] = useState(false);
  const { receipt, query } = recall;
  return (
    <details class="logged" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <span class="text clamp" dir="auto">
          {query || CALLS[receipt.call]}
        </span>
        <span class="meta">
          <span class={`badge ${receipt.faults.length > 0 ? "bad" : receipt.chosen.length > 0 ? "good" : ""}`}>
            {receipt.reason === "fault"
              ? "Failed"
              : receipt.chosen.length > 0
                ? count(receipt.chosen.length, "item")
                : "Silent"}
          </span>
          <time dateTime={receipt.at}>{moment(receipt.at)}</time>
        </span>
      </summary>
      {isOpen && (
        <div>
          <Budget receipt={receipt} />
          <Outcome receipt={receipt} />
          <Candidates explanation={recall} />
        </div>
      )}
    </details>
  );
}

function Recent() {
  const [reads, setReads] = useState(0);
  const log = useRead((client) => client.ask("receipts", {}), [], reads);
  const refresh = log.value?.isKept && (
    <button type="button" class="link" onClick={() => setReads(reads + 1)}>
      Refresh
    </button>
  );
  return (
    <Card title="Recent recalls" aside={refresh}>
      <Loaded from={log}>
        {({ isKept, recalls }) => (
          <>
            {recalls.map((recall) => (
              <Logged key={`${recall.receipt.at} ${recall.receipt.durationMs}`} recall={recall} />
            ))}
            {isKept && recalls.length === 0 && <p class="hint">The log has no recall in this scope yet.</p>}
            {!isKept && (
              <p class="hint">
                To see what the agent really got, keep a receipt log. For a coding agent, run{" "}
                <code>recallkit config set receiptLog.path FILE</code>. For another, name its log:{" "}
                <code>recallkit ui --receipts FILE</code>.
              </p>
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}

export function Recall({ prompt = "", floor, budget }: Params) {
  const [text, setText] = useState(prompt);
  useEffect(() => setText(prompt), [prompt]);

  function submit(event: Event): void {
    event.preventDefault();
    go("recall", { prompt: text.trim(), floor, budget });
  }

  return (
    <>
      <Heading title="Recall" about="See what a prompt brings to mind, and why. Trying one stores nothing." />
      <div class="stack">
        <form class="toolbar" onSubmit={submit}>
          <textarea
            dir="auto"
            rows={1}
            aria-label="Prompt"
            placeholder="What should I cook tonight?"
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
            onKeyDown={submitOnEnter}
          />
          <Select label="Floor" value={floor} options={FLOORS} onChange={(floor) => amend({ floor })} />
          <Select label="Budget" value={budget} options={BUDGETS} onChange={(budget) => amend({ budget })} />
          <button type="submit" class="primary">
            Recall
          </button>
        </form>
        {prompt ? (
          <Trial prompt={prompt} floor={floor} budget={budget} />
        ) : (
          <Empty title="Try a prompt">
            Type what a user might say. You see what the agent would get, and how each candidate scored against the
            floor: the lowest score that gets in.
          </Empty>
        )}
        <Recent />
      </div>
    </>
  );
}
