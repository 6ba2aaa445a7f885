import { chooseDriver } from "../../../src/adapters/stores/sqlite/driver.js";
import { termsOf } from "../../../src/extractors/text/terms.js";

/** The words that recallkit would search for too. With stop words, a bare query would be many times slower. */
export const contentWords = (question: string): string[] =>
  (question.match(/[A-Za-z0-9]{2,}/g) ?? []).filter((word) => termsOf(word).length > 0);

/** One FTS5 table and nothing else, on the store's driver and with its durability. */
export function bareFts(path: string) {
  const db = chooseDriver().open(path);
  db.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
    CREATE VIRTUAL TABLE texts USING fts5(text, tokenize = porter)`);
  const [begin, commit] = [db.prepare("BEGIN"), db.prepare("COMMIT")];
  const insert = db.prepare("INSERT INTO texts VALUES (?)");
  const select = db.prepare("SELECT rowid, text FROM texts WHERE texts MATCH ? ORDER BY bm25(texts) LIMIT 200");
  return {
    insert(items: readonly { text: string }[]): void {
      begin.run();
      for (const { text } of items) insert.run(text);
      commit.run();
    },
    search: (words: readonly string[]) => select.all(words.map((word) => `"${word}"`).join(" OR ") || '""'),
    close: () => db.close(),
  };
}
