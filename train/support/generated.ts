import { writeFileSync } from "node:fs";

/** Writes constants to a file in `src`. */
export function writeGenerated(path: string, comment: string, constants: Record<string, unknown>): void {
  const lines = Object.entries(constants).map(([name, value]) => {
    // Without the annotation, a declaration file would repeat the whole string as its type.
    const type = typeof value === "string" ? ": string" : "";
    return `export const ${name}${type} = ${JSON.stringify(value)};\n`;
  });
  writeFileSync(
    new URL(`../../src/${path}`, import.meta.url),
    `// Written by \`npm run train\`. ${comment}\n${lines.join("")}`,
  );
}
