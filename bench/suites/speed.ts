// Options: --only=search,recall,vectors,scopes,observe,opening  --cpu (CPU time in place of wall time, for a busy machine)
//          --against=FOLDER (another build of the library, to compare `recall` and `observe` with)
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { buildLibrary } from "../../test/stores/library.js";
import { markdownTable } from "../support/table.js";
import { loadCorpus } from "./speed/corpus.js";
import { observeRows } from "./speed/observe.js";
import { openingRows } from "./speed/opening.js";
import { recallRows } from "./speed/recall.js";
import { scopeRows, searchRows } from "./speed/search.js";
import { fill, LARGE, loadLibrary, MEDIUM, type Setup } from "./speed/setup.js";
import { cpuTime, type ResultRow, wallTime } from "./speed/timing.js";
import { vectorRows } from "./speed/vectors.js";

const PARTS: Record<string, (setup: Setup) => Promise<ResultRow[]>> = {
  search: searchRows,
  recall: recallRows,
  vectors: vectorRows,
  scopes: scopeRows,
  opening: openingRows,
  // Last, because it adds to the stores.
  observe: observeRows,
};

const { values, positionals } = parseArgs({
  options: { only: { type: "string" }, cpu: { type: "boolean" }, against: { type: "string" } },
  allowPositionals: true,
  strict: false,
});
const chosen = Object.entries(PARTS).filter(([name]) =>
  String(values.only ?? name)
    .split(",")
    .includes(name),
);

const built = await buildLibrary();
const scratch = mkdtempSync(join(tmpdir(), "recallkit-speed-"));
try {
  const setup: Setup = {
    ...loadCorpus(positionals[0] ?? "", LARGE),
    open: await loadLibrary(built.folder),
    openOther: values.against ? await loadLibrary(String(values.against)) : undefined,
    library: built.folder,
    path: (name) => join(scratch, `${name}.db`),
    now: values.cpu ? cpuTime : wallTime,
  };
  if (chosen.some(([name]) => !["recall", "vectors", "scopes"].includes(name))) {
    console.error("Storing the sentences...");
    await fill(setup, "medium", setup.sentences.slice(0, MEDIUM));
    copyFileSync(setup.path("medium"), setup.path("large"));
    await fill(setup, "large", setup.sentences.slice(MEDIUM, LARGE));
  }

  const empty = setup.open(setup.path("empty"));
  const machine = `${cpus().length} x ${cpus()[0]?.model}, Node ${process.versions.node}`;
  console.log(`${machine}, ${(await empty.status()).store}, ${values.cpu ? "CPU" : "wall"} time.\n`);
  await empty.close();
  const rows: ResultRow[] = [["Measure", "recallkit", "Compared with", "Result", "Target"]];
  for (const [name, measure] of chosen) {
    console.error(`Measuring ${name}...`);
    rows.push(...(await measure(setup)));
  }
  console.log(markdownTable(rows));
} finally {
  built.remove();
  rmSync(scratch, { recursive: true, force: true });
}
