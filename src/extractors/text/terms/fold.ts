const NON_ASCII = /[^\0-\x7f]/;
/** Normalising is quadratic in a run of marks, and no script needs more than a few in a row. */
const LONG_MARK_RUN = /([\p{M}\uff9e\uff9f]{8})[\p{M}\uff9e\uff9f]+/gu;
/** Latin, Greek and Cyrillic accents, Hebrew and Arabic vowel points, variation selectors and soft hyphens. */
const SILENT = /[\u0300-\u036f]|[\u0591-\u05bd]|[\u064b-\u0652]|[\ufe00-\ufe0f]|\u00ad|\u0640/g;
const UNDECOMPOSED = /[ßẞæÆœŒøØłŁđĐı’‘ʼ‐]/g;
const PLAIN: Record<string, string> = {
  ...{ ß: "ss", ẞ: "SS", æ: "ae", Æ: "Ae", œ: "oe", Œ: "Oe", ø: "o", Ø: "O", ł: "l", Ł: "L", đ: "d", Đ: "D" },
  ...{ ı: "i", "’": "'", "‘": "'", ʼ: "'", "‐": "-" },
};

/** The text without accents, ligatures, width variants and curly apostrophes. Case stays. */
export function fold(text: string): string {
  if (!NON_ASCII.test(text)) return text;
  return text
    .replace(LONG_MARK_RUN, "$1")
    .replace(/[™℠]/g, " ")
    .normalize("NFKD")
    .replace(SILENT, "")
    .normalize("NFC")
    .replace(UNDECOMPOSED, (letter) => PLAIN[letter] ?? letter);
}
