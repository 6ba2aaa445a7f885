import { dataOf, dataRow } from "../bookkeeping.js";
import { randomHex } from "../ids.js";
import { scan } from "../pace.js";
import type { ScopeContext } from "../runtime.js";
import type { Draft } from "../write/draft.js";
import type { Task } from "./tasks.js";

/** The kind of the rows that hold the steps that a `forget` has yet to take. */
export const JOURNAL_KIND = "forgetting";
/** All pages are written in one commit, which thousands of rows would make a long one. */
const STEPS_PER_PAGE = 50;

/** The steps of one `forget`, of one commit each. A row with its id says which is next, and others hold the steps. */
export interface Journal {
  id: string;
  steps: Task[][];
  /** How many rows the steps name. */
  touched: number;
}

interface Bookmark {
  next: number;
  touched: number;
}

interface Page {
  journal: string;
  start: number;
  steps: Task[][];
}

export const newJournal = (steps: Task[][]): Journal => ({
  id: `${JOURNAL_KIND}_${randomHex()}`,
  steps,
  touched: steps.flat().reduce((sum, { ids }) => sum + ids.length, 0),
});

const pageId = ({ id }: Journal, step: number): string => `${id}_${Math.floor(step / STEPS_PER_PAGE)}`;

function putPages(draft: Draft, journal: Journal): void {
  for (let start = 0; start < journal.steps.length; start += STEPS_PER_PAGE) {
    const page: Page = { journal: journal.id, start, steps: journal.steps.slice(start, start + STEPS_PER_PAGE) };
    // The last page stays to the end, and calls the background to a journal that was left.
    const due = start + STEPS_PER_PAGE >= journal.steps.length ? draft.now : undefined;
    draft.put({ ...dataRow(JOURNAL_KIND, pageId(journal, start), page), at: draft.now, due });
  }
}

/** Notes in the draft that it takes this step. The first step stores the journal. False if another process has taken it. */
export async function claimStep(draft: Draft, journal: Journal, step: number): Promise<boolean> {
  const { id, steps, touched } = journal;
  const bookmark = dataOf<Bookmark>((await draft.rowsById([id])).get(id));
  if (step > 0 && bookmark?.next !== step) return false;
  if (steps.length === 1) return true;
  const next = step + 1;
  const last = next === steps.length;
  if (step === 0) putPages(draft, journal);
  if (last || next % STEPS_PER_PAGE === 0) draft.remove(pageId(journal, step));
  if (last) draft.remove(id);
  else draft.put({ ...dataRow(JOURNAL_KIND, id, { next, touched } satisfies Bookmark), at: draft.now });
  draft.series = { rows: touched, last };
  return true;
}

/** The scope's unfinished journals, each with its next step. The steps before that one may be missing. */
export async function openJournals(context: ScopeContext): Promise<{ journal: Journal; next: number }[]> {
  const bookmarks = new Map<string, Bookmark>();
  const stepsOf = new Map<string, Task[][]>();
  for await (const row of scan(context, { kinds: [JOURNAL_KIND] })) {
    const data: Bookmark | Page = JSON.parse(row.data);
    if ("next" in data) bookmarks.set(row.id, data);
    else {
      const steps = stepsOf.get(data.journal) ?? [];
      for (const [offset, tasks] of data.steps.entries()) steps[data.start + offset] = tasks;
      stepsOf.set(data.journal, steps);
    }
  }
  return [...bookmarks].map(([id, { next, touched }]) => ({
    journal: { id, touched, steps: stepsOf.get(id) ?? [] },
    next,
  }));
}
