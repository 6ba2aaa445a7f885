import { fromRow, type StoredEntry } from "../../core/entries.js";
import type { Row } from "../../core/store.js";

/** The messages found of one thread, by position. */
export type Thread = Map<number, Candidate>;

/** An entry that may be a result, with what it shares with the query. */
export class Candidate {
  /** The caller will drop it, so it is no evidence for any other. */
  isExcluded = false;
  /** It only asks what the query asks, so it answers nothing and is evidence only for its reply. */
  isEcho = false;
  /** How many terms it has. */
  length = 0;
  /** A related word counts for part of the term that it stands in for. */
  bm25 = 0;
  /** By the embedder: how much nearer to the query it lies than an unrelated text does, from 0 to 1. */
  similarity = 0;
  /** The same by the word table, once it has been asked for. */
  topic: number | undefined = undefined;
  /** How likely it is to tell of its speaker, once that has been asked for. */
  ownLife: number | undefined = undefined;
  /** If it is or states a standing instruction or preference: how near that lies to what the query needs. */
  standing = 0;
  /** Its feature vector, in the order of `FEATURES`. */
  features: number[] = [];
  /** The weighted sum of its features. Only differences mean anything. */
  relevance = 0;
  /** From 0 to 1, comparable across queries. */
  score = 0;
  private byAssistant: boolean | undefined;
  private decoded: StoredEntry | undefined;

  constructor(
    readonly scope: string,
    readonly row: Row,
    /** For each of the query's terms: 1 if it has the term, less if it has a related word, else 0. */
    readonly matches: number[],
    /** A memory has the thread that it came from. */
    readonly thread: Thread | undefined,
  ) {}

  /** Decoded on first use, since most candidates are ruled out by their row alone. */
  get entry(): StoredEntry {
    this.decoded ??= fromRow(this.scope, this.row);
    return this.decoded;
  }

  /** False if the entry surely lacks the field, which is known without decoding it. */
  mayHave(field: keyof StoredEntry): boolean {
    return this.row.data.includes(field);
  }

  /** Read from the row where that is certain, since every candidate is asked. */
  get isByAssistant(): boolean {
    const { data } = this.row;
    this.byAssistant ??=
      data.includes('"role":"assistant"') && (!data.includes('"metadata"') || this.entry.role === "assistant");
    return this.byAssistant;
  }

  /** Whether it can be an answer, and so a measure for the others. */
  get isEligible(): boolean {
    return !this.isExcluded && !this.isEcho;
  }

  /** The turn that lies `offset` places from a message, if it was found and can be evidence for it. */
  turnAt(offset: number): Candidate | undefined {
    const turn = this.row.kind === "message" ? this.thread?.get(this.row.seq + offset) : undefined;
    return turn?.isEcho && offset !== -1 ? undefined : turn;
  }
}

/** Among equals the latest comes first, so that an order never depends on the store. */
export const latestFirst = ({ row: a }: Candidate, { row: b }: Candidate): number =>
  b.at - a.at || b.seq - a.seq || (a.id < b.id ? -1 : Number(a.id > b.id));
