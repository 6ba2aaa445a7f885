/** How many characters must be added, dropped, changed or swapped to turn one word into the other. */
function distance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, column) => column)];
  const at = (row: number, column: number): number => rows[row]?.[column] ?? Number.POSITIVE_INFINITY;
  for (let row = 1; row <= a.length; row++) {
    const costs = [row];
    rows.push(costs);
    for (let column = 1; column <= b.length; column++) {
      const swapped = a[row - 1] === b[column - 2] && a[row - 2] === b[column - 1];
      const changed = at(row - 1, column - 1) + Number(a[row - 1] !== b[column - 1]);
      const swap = swapped ? at(row - 2, column - 2) + 1 : changed;
      costs.push(Math.min(changed, swap, at(row - 1, column) + 1, at(row, column - 1) + 1));
    }
  }
  return at(a.length, b.length);
}

/** The name that a misspelt or shortened one most likely stands for. */
function nearest(given: string, names: readonly string[]): string | undefined {
  const word = given.toLowerCase().replace(/[-_]/g, "");
  const close = names.flatMap((name) => {
    const known = name.toLowerCase();
    const edits = distance(word, known);
    const isPart = Math.min(word.length, known.length) >= 4 && (known.includes(word) || word.includes(known));
    return isPart || edits <= Math.max(1, known.length / 3) ? { name, edits } : [];
  });
  return close.sort((a, b) => a.edits - b.edits)[0]?.name;
}

/** Says which options are unknown, what each may have meant, and which there are. */
export function unknownOptions(unknown: readonly string[], valid: readonly string[]): string {
  const listed = unknown.slice(0, 5).map((whole) => {
    const name = whole.slice(0, 60);
    const meant = nearest(name, valid);
    return `${JSON.stringify(name)}${meant ? ` (did you mean "${meant}"?)` : ""}`;
  });
  return `Unrecognized key${unknown.length > 1 ? "s" : ""}: ${listed.join(", ")}. Valid: ${valid.toSorted().join(", ")}`;
}
