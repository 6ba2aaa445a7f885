import { useState } from "preact/hooks";
import type { Dispute } from "../../protocol.js";
import { useAction, useWorkspace } from "../state.js";
import { Card } from "./controls.js";
import { addressOf, Labels } from "./rows.js";
import { Problem } from "./states.js";

const AT_FIRST = 2;

function Sides({ dispute }: { dispute: Dispute }) {
  const { client, changed } = useWorkspace();
  const { run, isBusy, error } = useAction();
  const settle = (keep: "earlier" | "later" | "both") =>
    run(async () => {
      await client.ask("settle", { earlier: dispute.earlier.id, later: dispute.later.id, keep });
      changed(keep === "both" ? "Both stay." : "Settled. The other is now in its history.");
    });
  return (
    <div class="dispute">
      {(["earlier", "later"] as const).map((side) => (
        <div key={side} class="row">
          <div class="row-body">
            <a class="text clamp" dir="auto" href={addressOf(dispute[side])}>
              {dispute[side].text}
            </a>
            <Labels entry={dispute[side]} hideSubject />
          </div>
          <button type="button" disabled={isBusy} onClick={() => settle(side)}>
            This is right
          </button>
        </div>
      ))}
      <button type="button" class="link" disabled={isBusy} onClick={() => settle("both")}>
        Both are true
      </button>
      <Problem error={error} />
    </div>
  );
}

export function Disputes({ disputes }: { disputes: Dispute[] }) {
  const [shown, setShown] = useState(AT_FIRST);
  if (disputes.length === 0) return null;
  return (
    <Card title="Which is right?" class="warning" aside={<span class="hint">Until you say, the agent gets both</span>}>
      {disputes.slice(0, shown).map((dispute) => (
        <Sides key={dispute.earlier.id + dispute.later.id} dispute={dispute} />
      ))}
      {disputes.length > shown && (
        <div class="buttons">
          <button type="button" class="link" onClick={() => setShown(Number.POSITIVE_INFINITY)}>
            Show {disputes.length - shown} more
          </button>
        </div>
      )}
    </Card>
  );
}
