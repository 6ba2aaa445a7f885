import type { Entry, Receipt, ReceiptItem } from "../../../../../core/api/records.js";
import type { Explanation } from "../../protocol.js";
import { CUTS, capitalized, count, KINDS } from "../words.js";
import { addressOf } from "./rows.js";

const COLOURS = 6;

type Candidate = Receipt["chosen" | "cut"][number];

const gainsOf = ({ signals = {} }: ReceiptItem) => Object.entries(signals).filter(([, part]) => part > 0);
const sum = (parts: [string, number][]): number => parts.reduce((total, [, part]) => total + part, 0);

/** The signals that make up most of the bars. Each gets a colour, and the rest share one. */
function leadingSignals(items: ReceiptItem[]): string[] {
  const lengths = new Map<string, number>();
  for (const item of items) {
    const gains = gainsOf(item);
    for (const [name, part] of gains) lengths.set(name, (lengths.get(name) ?? 0) + (item.score * part) / sum(gains));
  }
  return [...lengths]
    .sort((a, b) => b[1] - a[1])
    .slice(0, COLOURS)
    .map(([name]) => name);
}

interface Scale {
  floor: number;
  leading: string[];
  describe(signal: string): string;
}

function Bar({ item, scale: { floor, leading, describe } }: { item: ReceiptItem; scale: Scale }) {
  const gains = gainsOf(item);
  const rest = gains.length > 0 ? sum(gains.filter(([name]) => !leading.includes(name))) : 1;
  const total = sum(gains) || 1;
  return (
    <div class="bar" role="img" aria-label={`Score ${item.score.toFixed(2)}, against a floor of ${floor}`}>
      <div class="fill" style={{ width: `${100 * item.score}%` }}>
        {leading.map((name, index) => {
          const part = item.signals?.[name] ?? 0;
          return (
            part > 0 && (
              <i
                key={name}
                class={`signal-${index}`}
                title={describe(name)}
                style={{ flexGrow: (100 * part) / total }}
              />
            )
          );
        })}
        {rest > 0 && <i title="Other signals" style={{ flexGrow: (100 * rest) / total }} />}
      </div>
      {floor > 0 && <div class="floor" style={{ left: `${100 * floor}%` }} />}
    </div>
  );
}

function Line({ item, entry, scale }: { item: Candidate; entry?: Entry; scale: Scale }) {
  const signals = Object.entries(item.signals ?? {}).sort((a, b) => b[1] - a[1]);
  return (
    <li class={`candidate ${"reason" in item ? "cut" : ""}`}>
      <div>
        {entry ? (
          <a class="text clamp" dir="auto" href={addressOf(entry)}>
            {entry.text.slice(0, 1000)}
          </a>
        ) : (
          <p class="hint">Forgotten since, or in a scope that this page does not read.</p>
        )}
        <div class="meta">
          <b>{KINDS[item.kind]}</b>
          {"reason" in item ? (
            <span class="badge">{CUTS[item.reason] ?? item.reason}</span>
          ) : (
            <span class="badge good">
              {item.shortened ? "Shortened to" : "In the block:"} {count(item.tokens, "token")}
            </span>
          )}
          {item.why && item.score >= scale.floor && <span>{item.why}</span>}
        </div>
      </div>
      <details>
        <summary>
          <Bar item={item} scale={scale} />
          <span class="score">{item.score.toFixed(2)}</span>
        </summary>
        <dl class="signals">
          {signals.map(([name, part]) => (
            <div key={name}>
              <dt>{scale.describe(name)}</dt>
              <dd>{part > 0 ? `+${part.toFixed(2)}` : part.toFixed(2)}</dd>
            </div>
          ))}
        </dl>
        {signals.length === 0 && <p class="hint">It was chosen by rule, and not by signals.</p>}
      </details>
    </li>
  );
}

/** What a call chose and cut. A bar is as long as the score, and divided by what each signal added. */
export function Candidates({ explanation: { receipt, entries, signals } }: { explanation: Explanation }) {
  const items: Candidate[] = [...receipt.chosen.toSorted((a, b) => b.score - a.score), ...receipt.cut];
  const scale: Scale = {
    floor: receipt.minScore,
    leading: leadingSignals(items),
    describe: (name) => capitalized(signals[name] || name.replace(/[A-Z]/g, " $&").toLowerCase()),
  };
  return (
    <>
      {scale.leading.length > 0 && (
        <ul class="legend">
          {scale.leading.map((name, index) => (
            <li key={name}>
              <i class={`signal-${index}`} />
              {scale.describe(name)}
            </li>
          ))}
          <li>
            <i />
            Other signals
          </li>
          <li>
            <i class="floor-key" />
            Floor, {receipt.minScore}
          </li>
        </ul>
      )}
      <ul class="rows">
        {items.map((item, index) => (
          <Line
            key={`${index} ${item.id}`}
            item={item}
            entry={entries.find(({ id }) => id === item.id)}
            scale={scale}
          />
        ))}
      </ul>
    </>
  );
}
