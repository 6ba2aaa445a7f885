// Written by `npm run train`. Fitted on our own model-written lives.
export const BEARING = {"bias":-5.67,"change":0.74,"keptAsChange":0.35,"words":1.36,"wordsAround":1.04,"topic":5.67,"topicOfChange":2.25,"originTopic":2.23,"sameCategory":1.76,"lasting":-1.63,"isItselfChange":-2.12,"soon":-2.49,"soonChange":2.09,"soonFigure":2.03};
