import type { StoredEntry } from "../core/entries.js";
import { ownLifeChance } from "../extractors/english/facts/own-life.js";

const LEAST = 0.3;

/** False for a message that is plainly a set task, a paste or a game. */
export const isOwnLife = ({ kind, text }: StoredEntry): boolean => kind !== "message" || ownLifeChance(text) >= LEAST;
