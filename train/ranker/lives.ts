// The labelled lives that are left for fitting weights on, as scopes.
import { textsOf } from "../../bench/support/data.js";
import { isTaught, type Life, lives } from "../support/examples.js";
import { tasksNotAsked } from "../support/public.js";
import { pick, seeded, shuffled } from "../support/random.js";
import type { Ask, LabelledScope } from "./scopes.js";

const DAY_MS = 86_400_000;
/** Sessions that say nothing of the person, by turns. */
const IMPERSONAL_SESSIONS = [0, 30, 90];

export interface LifeScope extends LabelledScope {
  life: Life;
  asks: (Ask & { kind: string })[];
}

const rejects: LabelledScope["rejects"] = ({ threadId = "" }) => threadId.startsWith("task");

/** Set tasks and their answers are spread among the person's own sessions. */
export function lifeScopes(folder: string): LifeScope[] {
  const [tasks, answers] = [tasksNotAsked(folder), textsOf(folder, "answers")];
  return lives()
    .filter((life) => !isTaught(life) && !life.isHeldOut)
    .map((life, nth) => {
      const random = seeded(nth);
      const own = life.conversations.map((turns, at) => ({
        id: `s${at}`,
        at: `${life.days[at]}T12:00:00Z`,
        turns: turns.map(({ role, text }, id) => ({ id: `${at}-${id}`, role, text })),
      }));
      const others = shuffled(tasks, random)
        .slice(0, IMPERSONAL_SESSIONS[nth % IMPERSONAL_SESSIONS.length])
        .map((text, at) => ({
          id: `task${at}`,
          at: pick(own, random).at,
          turns: [
            { id: "0", role: "user", text },
            { id: "1", role: "assistant", text: pick(answers, random) },
          ],
        }));
      const sessions = [...own, ...others].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
      const now = new Date(Date.parse(sessions.at(-1)?.at ?? "") + 3 * DAY_MS).toISOString();
      const said = own.flatMap(({ turns }) => turns).filter(({ role }) => role === "user");
      const asks = life.probes.flatMap(({ kind, text, pattern }) => {
        if (kind === "untrue") return [];
        const wants = pattern && ((entry: { text: string }) => pattern.test(entry.text));
        // A task shares no word with what it needs, so it cannot teach the order of matches.
        return { kind, text, now, wants, wanted: kind === "question" && wants ? said.filter(wants).length : undefined };
      });
      return { set: "lives", name: life.name, life, sessions, digested: true, rejects, notes: [], asks };
    });
}
