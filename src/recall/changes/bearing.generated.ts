// Written by `npm run train`. Fitted on our own model-written lives.
export const BEARING = {"bias":-5.67,"change":0.74,"keptAsChange":0.35,"words":1.36,"wordsAround":1.04,"topic":5.68,"topicOfChange":2.2,"originTopic":2.24,"sameCategory":1.75,"lasting":-1.63,"isItselfChange":-2.11,"soon":-2.5,"soonChange":2.1,"soonFigure":2.03};
