// Written by `npm run train`. Fitted on our own model-written lives.
export const CHANGED = {"bias":-5.65,"words":0.94,"topic":3.69,"topicApart":3.06,"standsOut":2.97,"sameCategory":1.74,"oneValued":1.2,"isItselfChange":-0.8};
