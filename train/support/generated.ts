import { writeFileSync } from "node:fs";

const write = (path: string, comment: string, code: string): void =>
  writeFileSync(new URL(`../../src/${path}`, import.meta.url), `// Written by \`npm run train\`. ${comment}\n${code}`);

/** Writes constants to a file in `src`. */
export function writeGenerated(path: string, comment: string, constants: Record<string, unknown>): void {
  const lines = Object.entries(constants).map(([name, value]) => {
    // Without the annotation, a declaration file would repeat the whole string as its type.
    const type = typeof value === "string" ? ": string" : "";
    return `export const ${name}${type} = ${JSON.stringify(value)};\n`;
  });
  write(path, comment, lines.join(""));
}

/** Writes large strings behind a function, which the build turns into a file that is read on the first call. */
export function writeTable(path: string, comment: string, name: string, strings: Record<string, string>): void {
  const type = `Record<${Object.keys(strings)
    .map((key) => `"${key}"`)
    .join(" | ")}, string>`;
  write(path, comment, `export const ${name} = (): ${type} => (${JSON.stringify(strings, null, 1)});\n`);
}
