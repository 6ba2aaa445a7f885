// The one place where core meets a language. Core compares what these give, and reads no words itself.

export { claimsOf } from "./english/claims/index.js";
export { ASKED_AS, isPersonal, normalForm, subjectWords } from "./english/claims/normal.js";
