/** The text's first `maxChars` code units, or one fewer if the last would be the first half of a surrogate pair. */
export const firstChars = (text: string, maxChars: number): string =>
  text.slice(0, maxChars).replace(/[\uD800-\uDBFF]$/, "");
