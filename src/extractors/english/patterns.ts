/** The words of a space-separated list. */
export function wordSet(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** The listed words with their regular endings. It overgenerates, which is harmless in a lookup. */
export function inflected(list: string): ReadonlySet<string> {
  return new Set(
    [...wordSet(list)].flatMap((word) => {
      const stems = [word.replace(/e$/, ""), word + word.slice(-1)];
      const plurals = [`${word}s`, word.replace(/y$/, "ies"), word.replace(/(s|x|h|o)$/, "$1es")];
      return [word, ...plurals, word.replace(/y$/, "ied"), ...stems.flatMap((stem) => [`${stem}ed`, `${stem}ing`])];
    }),
  );
}

/** A group that matches any phrase of a comma-separated list. Phrases are regular expressions. */
export function anyOf(list: string): string {
  return `(?:${list.trim().split(/,\s+/).join("|")})`;
}

/** Like `matchAll`, which would copy the expression on every call. The expression must be global and never match "". */
export function matchesOf(expression: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  expression.lastIndex = 0;
  for (let match = expression.exec(text); match; match = expression.exec(text)) matches.push(match);
  return matches;
}

/** A case-insensitive expression from a raw template, in which line breaks and their indentation do not count. */
export function pattern(strings: TemplateStringsArray, ...parts: string[]): RegExp {
  return new RegExp(String.raw(strings, ...parts).replace(/\n\s*/g, ""), "i");
}
