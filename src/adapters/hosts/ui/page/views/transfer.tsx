import { useEffect, useRef, useState } from "preact/hooks";
import type { ImportReport } from "../../../../importers/types.js";
import { Card, Heading, Select } from "../parts/controls.js";
import { Problem } from "../parts/states.js";
import { useAction, useWorkspace } from "../state.js";
import { download, type Progress, upload } from "../transfers.js";
import { count, number } from "../words.js";

const MARKDOWN = { "": "Markdown: a memory for each point", document: "Markdown: a document to search" };
const DATES = {
  "": "Dates like 03/04: report them",
  "day-first": "Dates like 03/04: day first",
  "month-first": "Dates like 03/04: month first",
};

interface Result {
  name: string;
  report?: ImportReport;
  error?: Error;
}

function summaryOf({ messages, memories, documents, records, unchanged }: ImportReport): string {
  const added = [
    messages > 0 && count(messages, "message"),
    memories > 0 && count(memories, "memory", "memories"),
    documents > 0 && count(documents, "document"),
    records > 0 && count(records, "record"),
  ].filter(Boolean);
  return `Added ${added.join(", ") || "nothing new"}.${unchanged > 0 ? ` Stored before, or forgotten: ${number(unchanged)}.` : ""}`;
}

const Report = ({ result: { name, report, error } }: { result: Result }) => (
  <li class="report">
    <div class="meta">
      <b class="text">{name}</b>
      {report?.files[0] && <span class="badge">{report.files[0].format}</span>}
      {report && report.problems.length > 0 && (
        <span class="badge bad">{count(report.problems.length, "problem")}</span>
      )}
    </div>
    <Problem error={error} />
    {!error && <p>{report ? summaryOf(report) : "Stopped. Import it again to add the rest."}</p>}
    {report && report.problems.length > 0 && (
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it
      <ul class="problems" tabIndex={0}>
        {report.problems.map(({ line, message }, index) => (
          <li key={index} class="text">
            {line !== undefined && <b>Line {number(line)}: </b>}
            {message}
          </li>
        ))}
      </ul>
    )}
  </li>
);

function Import() {
  const { client, changed, maxImportBytes } = useWorkspace();
  const [options, setOptions] = useState({ markdown: "", dateOrder: "" });
  const [running, setRunning] = useState<Progress & { name: string }>();
  const [results, setResults] = useState<Result[]>([]);
  const stop = useRef<AbortController | undefined>(undefined);
  useEffect(() => () => stop.current?.abort(), []);

  async function importOne(file: File, signal: AbortSignal): Promise<Result> {
    const { name, size } = file;
    const advice = `It is over this server's limit of ${number(maxImportBytes)} bytes. Use recallkit import for it.`;
    if (size > maxImportBytes) return { name, error: new Error(advice) };
    const query = Object.fromEntries(Object.entries({ ...options, scope: client.scope }).filter(([, value]) => value));
    setRunning({ name, stage: "Sending", share: 0 });
    return upload(file, query, (progress) => setRunning({ name, ...progress }), signal).then(
      (report) => ({ name, report }),
      (error: Error) => ({ name, error }),
    );
  }

  async function choose(input: HTMLInputElement): Promise<void> {
    const files = [...(input.files ?? [])];
    stop.current = new AbortController();
    const { signal } = stop.current;
    for (const file of files) {
      const result = await importOne(file, signal);
      setResults((earlier) => [...earlier, result]);
      if (signal.aborted) break;
    }
    input.value = "";
    setRunning(undefined);
    changed();
  }

  return (
    <Card title="Import">
      <div class="stack">
        <label class="drop">
          <input
            type="file"
            multiple
            disabled={running !== undefined}
            onChange={(event) => choose(event.currentTarget)}
          />
          <strong>Choose files, or drop them here</strong>
          <span class="hint">
            Chat exports, agent logs, Markdown, text, PDF, DOCX or a recallkit export. Importing twice adds nothing.
          </span>
        </label>
        <div class="toolbar">
          <Select
            label="How to keep Markdown"
            value={options.markdown}
            options={MARKDOWN}
            onChange={(markdown) => setOptions({ ...options, markdown })}
          />
          <Select
            label="How to read dates"
            value={options.dateOrder}
            options={DATES}
            onChange={(dateOrder) => setOptions({ ...options, dateOrder })}
          />
        </div>
        {running && (
          <div class="running">
            <span class="text">
              {running.stage} {running.name}: {Math.floor(100 * running.share)}%. Stay on this page until it ends.
            </span>
            <button type="button" onClick={() => stop.current?.abort()}>
              Stop
            </button>
            <progress aria-label="Progress" value={running.share} />
          </div>
        )}
      </div>
      <ul class="rows" aria-live="polite">
        {results.map((result, index) => <Report key={index} result={result} />).reverse()}
      </ul>
    </Card>
  );
}

function Export() {
  const { scope } = useWorkspace().client;
  const { run, isBusy, error } = useAction();
  const formats = [
    ["jsonl", "JSONL", "Everything, to back up or to import elsewhere."],
    ["markdown", "Markdown", "For people to read."],
  ] as const;
  return (
    <Card title="Export" aside={isBusy && <span class="hint">Exporting…</span>}>
      <ul class="rows">
        {formats.map(([format, name, use]) => (
          <li key={format} class="row">
            <p class="row-body">{use}</p>
            <button type="button" disabled={isBusy} onClick={() => run(() => download(scope, format))}>
              Save {name}
            </button>
          </li>
        ))}
      </ul>
      <Problem error={error} />
    </Card>
  );
}

export const Transfer = () => (
  <>
    <Heading title="In and out" about="Bring history into this scope, or take all of it with you." />
    <div class="columns">
      <Import />
      <Export />
    </div>
  </>
);
