const MAX_TEXTS = 2000;

/**
 * Remembers what `read` gave for each text until the running task yields. Facts and claims thus share one reading of a
 * clause, and no text outlives the write that read it.
 */
export function memoised<Result>(read: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    const known = results.get(text);
    if (known !== undefined) return known;
    if (results.size === 0) void Promise.resolve().then(() => results.clear());
    if (results.size >= MAX_TEXTS) results.clear();
    const result = read(text);
    results.set(text, result);
    return result;
  };
}
