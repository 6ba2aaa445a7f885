import type { Row } from "../store.js";
import type { Task } from "./tasks.js";

/** What one commit may take on, in short messages. It keeps a step to some tens of milliseconds. */
export const STEP_WEIGHT = 60;
const CHARS_PER_WEIGHT = 400;
/** A memory has keys, links and echoes to look after. */
export const MEMORY_WEIGHT = 3;

export const weightOf = ({ kind, text }: Pick<Row, "kind" | "text">): number =>
  (kind === "memory" ? MEMORY_WEIGHT : 1) + Math.floor(text.length / CHARS_PER_WEIGHT);

/** The tasks of one `forget`, in order, packed into steps of one commit each. It names entries by id. */
export class Plan {
  readonly steps: Task[][] = [];
  private room = 0;
  private open?: { like: Task; task: Task };

  add(task: Task, weight = 1): void {
    if (weight > this.room) {
      this.steps.push([]);
      this.room = STEP_WEIGHT;
    }
    this.room -= weight;
    this.steps.at(-1)?.push(task);
    this.open = undefined;
  }

  /** Adds a row to the last task if that was made from the same `like` and has room, and else to a new copy of it. */
  include(like: Task, row: Pick<Row, "id" | "kind" | "text">): void {
    // What is trimmed is indexed again.
    const weight = weightOf(row) * (like.do === "phrase" || like.do === "memory" ? 2 : 1);
    if (this.open?.like === like && weight <= this.room) {
      this.room -= weight;
      this.open.task.ids.push(row.id);
      return;
    }
    const task = { ...like, ids: [row.id] };
    this.add(task, weight);
    this.open = { like, task };
  }
}
