import type { Message } from "../../core/api/inputs.js";
import type { Time } from "../../core/api/records.js";
import type { Scope } from "../../core/api/scope.js";
import { firstChars } from "../../extractors/text/slices.js";
import { Copies } from "./forks.js";
import type { About } from "./formats/reader.js";
import type { Job } from "./job.js";
import { TakenIds } from "./taken-ids.js";

const MAX_TITLE_CHARS = 200;
const MAX_HOST_SUMMARY_CHARS = 20_000;

/** One thread of a file: where it goes, and what is done to it besides adding messages. */
export class Session {
  /** Set once it has gained a turn between a person and an agent. */
  grew = false;
  private target?: { scope: Scope; takenIds: TakenIds; copies: Copies };

  constructor(
    private readonly job: Job,
    readonly threadId: string,
    private readonly about: About,
  ) {}

  /** Settled at the first write, by which time the log has said where it was made. */
  private get place() {
    if (!this.target) {
      const { cwd } = this.about;
      const scope = (cwd === undefined ? undefined : this.job.options.scopeFor?.(cwd)) ?? this.job.scope;
      this.target = { scope, takenIds: new TakenIds(scope), copies: new Copies(scope, this.threadId) };
    }
    return this.target;
  }

  get scope(): Scope {
    return this.place.scope;
  }

  isCopy(message: Message): Promise<boolean> {
    return this.place.copies.has(message);
  }

  chooseId(message: { id: string; spareId: string; text: string }): Promise<string> {
    return this.place.takenIds.choose(this.threadId, message);
  }

  /** A compaction that stored turns already follow was imported before, and doing it again would end their context. */
  async compact(at: Time | undefined, summary: string): Promise<void> {
    const { scope, threadId } = this;
    const { thread } = await scope.threads.fetch(threadId, { limit: 1 });
    if (!thread || (at instanceof Date ? Date.parse(thread.lastAt) > at.getTime() : thread.compactedAt)) return;
    const given = summary ? { summary, minChars: 1, maxChars: MAX_HOST_SUMMARY_CHARS } : {};
    await scope.digest(threadId, { reason: "compaction", ...given });
  }

  async finish(summarize: boolean): Promise<void> {
    const { threadId, about } = this;
    const title = about.title && firstChars(about.title, MAX_TITLE_CHARS);
    if (title) await this.scope.observe({ threadId, messages: [], title });
    if (summarize && this.grew) await this.scope.digest(threadId);
  }
}
