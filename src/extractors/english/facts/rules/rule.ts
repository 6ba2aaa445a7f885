import type { MemoryType } from "../../../types.js";
import type { Clause } from "../../parse.js";

/** What the rest of the message says about how to read a sentence. */
export interface Surroundings {
  isUser: boolean;
  /** The message sets a piece of work. */
  setsTask: boolean;
  /** The message asks something. */
  asks: boolean;
  /** The message is a few sentences at most, not an essay or a story. */
  brief: boolean;
  /** The message is an assistant's account of the world, not of the user or their work. */
  lectures?: boolean;
  /** The message holds code or logs. */
  hasCode?: boolean;
  /** The sentence opens or closes the message. */
  atEdge?: boolean;
  /** The sentence is an item under a heading such as "About me:". */
  listsSelf?: boolean;
  /** The clause follows "by the way" or the like. */
  digresses?: boolean;
}

/** What a rule makes of the words that fit it. */
export interface Verdict {
  type: MemoryType;
  confidence: number;
  tag?: string;
}

export interface Rule extends Verdict {
  fits(clause: Clause, surroundings: Surroundings): boolean;
}

/** A reason to keep no fact from a clause, though a rule would make it one of that type. */
export type Veto = (clause: Clause, type: MemoryType) => boolean;
