import { join } from "node:path";
import type { Scope } from "../../../core/api/scope.js";
import { Queues, within } from "../../../core/async.js";
import { MemoryError, messageOf } from "../../../core/errors.js";
import { randomHex } from "../../../core/ids.js";
import { RecentMap } from "../../../core/recent-map.js";
import { localDate } from "../../../extractors/text/zones.js";
import { type Backend, openBackend, timeZoneOf } from "./backend.js";
import { activeHooks, type Config, type HookName, PLUGIN_ID } from "./config.js";
import type { HostApi, SenderContext } from "./host.js";
import { type Party, partyOf } from "./party.js";
import { episodeSchema, type Settings, StateFiles, settingsSchema } from "./state.js";

const REPEAT_WARNING_MS = 10 * 60_000;
const CLOSE_WAIT_MS = 3000;
const NAME_CHARS = 60;
const CALLERS_FAULTS = new Set(["invalid_input", "not_found"]);

/** What the hooks, tools and commands share: the memory, each session's thread, and each party's settings. */
export class Runtime {
  readonly hooks: Set<HookName>;
  readonly timeZone: string;
  /** By session key, so that a digest follows the captures before it. */
  readonly writes = new Queues();
  private readonly folder: string;
  private readonly episodes;
  private readonly settings;
  private readonly warnedAt = new RecentMap<number>(100);
  private opened?: Backend;

  constructor(
    readonly api: HostApi,
    readonly config: Config,
    private readonly background: boolean,
  ) {
    this.hooks = activeHooks(config);
    this.timeZone = timeZoneOf(api, config);
    this.folder = join(api.runtime.state.resolveStateDir(process.env), PLUGIN_ID);
    const onError = (error: unknown) => this.warn(`Session state failed: ${messageOf(error)}`);
    this.episodes = new StateFiles(join(this.folder, "sessions"), episodeSchema, onError);
    this.settings = new StateFiles(join(this.folder, "settings"), settingsSchema, onError);
  }

  backend(): Backend {
    if (!this.opened) {
      this.opened = openBackend(this.api, this.config, { folder: this.folder, background: this.background });
      this.opened.memory?.on("error", (error) => this.warn(error.message));
    }
    return this.opened;
  }

  scope(name: string): Scope {
    const { sharedScope } = this.config;
    return this.backend().scope(name, { alsoRead: sharedScope && sharedScope !== name ? [sharedScope] : [] });
  }

  partyOf(context: SenderContext): Party | undefined {
    return partyOf(context, this.config, this.api.config);
  }

  settingsOf(party: Party): Settings {
    return this.settings.get(party.scope) ?? {};
  }

  /** Gives false if the change will not outlive a restart. */
  change(party: Party, changes: Settings): boolean {
    return this.settings.set(party.scope, { ...this.settingsOf(party), ...changes });
  }

  /** Who "I" is in a group. A member keeps the first name seen, and no two share one, or their facts would merge. */
  speakerOf(party: Party, senderName?: string): string | undefined {
    const { kind, senderId } = party;
    if (kind !== "group" || senderId === undefined) return undefined;
    const { speakers = [] } = this.settingsOf(party);
    const known = speakers.find(([id]) => id === senderId)?.[1];
    if (known) return known;
    const name = [...(senderName ?? "").replace(/[\p{C}()]/gu, "").trim()].slice(0, NAME_CHARS).join("");
    if (!name) return `(${senderId})`;
    const taken = speakers.some(([, other]) => other.toLowerCase() === name.toLowerCase());
    const speaker = taken ? `${name} (${senderId})` : name;
    this.change(party, { speakers: [...speakers, [senderId, speaker]] });
    return speaker;
  }

  episodeOf(sessionKey: string) {
    return this.episodes.get(sessionKey);
  }

  /** The session's current thread, which is begun if there is none. */
  join(sessionKey: string, { scope }: Party): string {
    const { threadId, scopes } = this.episodes.get(sessionKey) ?? {
      threadId: `openclaw-${localDate(Date.now(), this.timeZone)}-${randomHex().slice(0, 8)}`,
      scopes: [] as string[],
    };
    if (!scopes.includes(scope)) this.episodes.set(sessionKey, { threadId, scopes: [...scopes, scope] });
    return threadId;
  }

  endEpisode(sessionKey: string): void {
    this.episodes.set(sessionKey, undefined);
  }

  /** A fault that every turn repeats is logged once in ten minutes. */
  warn(message: string): void {
    if (Date.now() - (this.warnedAt.get(message) ?? 0) < REPEAT_WARNING_MS) return;
    this.warnedAt.set(message, Date.now());
    this.api.logger.warn(`${PLUGIN_ID}: ${message}`);
  }

  /** What a chat is told of an error. A store's can name paths and hosts, which only the owner is shown. */
  describe(error: unknown, reader?: Party): string {
    if (error instanceof MemoryError && CALLERS_FAULTS.has(error.code)) return error.message;
    this.warn(messageOf(error));
    return reader?.kind === "owner" ? messageOf(error) : "The gateway's log has the details.";
  }

  async close(): Promise<void> {
    await within({ ms: CLOSE_WAIT_MS, what: "Finishing writes" }, () => this.writes.idle()).catch(() => {});
    await this.opened?.memory?.close();
  }
}
