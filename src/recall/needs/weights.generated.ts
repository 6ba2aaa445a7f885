// Written by `npm run train`. Fitted on our own model-written pairs.
export const NEED = {"bias":-0.11,"need":5.32,"standsOut":8.28};
