import { readdir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "../../core/errors.js";
import { kindByName } from "./detect.js";
import type { ImportReport } from "./types.js";

export interface FoundFile {
  path: string;
  size: number;
}

function reasonToSkip(name: string): string | undefined {
  if (name === ".specstory" || name === ".aider.chat.history.md") return undefined;
  if (name === "tool-results") return "It holds the output of a coding agent's tools";
  if (name.startsWith(".") || name.startsWith("~$") || name === "__MACOSX") return "It is hidden";
  if (name === "node_modules") return "It holds dependencies";
  if (name === "DREAMS.md") return "It is OpenClaw's review log, not notes";
  return undefined;
}

/** The importable files under a folder, in name order. Links are followed, and nothing is listed twice. */
export async function filesUnder(root: string, report: ImportReport, signal?: AbortSignal): Promise<FoundFile[]> {
  const found: FoundFile[] = [];
  const seen = new Set<string>();

  async function visit(path: string, name: string): Promise<void> {
    const skip = (reason: string) => void report.skipped.push({ file: path, reason });
    const reason = reasonToSkip(name);
    if (reason) return skip(reason);
    try {
      const [info, real] = await Promise.all([stat(path), realpath(path)]);
      if (!info.isDirectory() && !(info.isFile() && kindByName(name))) return skip("Its type is not imported");
      if (seen.has(real)) return skip("It was reached by another path too");
      seen.add(real);
      if (info.isFile()) found.push({ path, size: info.size });
      else
        for (const child of (await readdir(path)).sort()) if (!signal?.aborted) await visit(join(path, child), child);
    } catch (error) {
      report.problems.push({ file: path, message: `It cannot be read: ${messageOf(error)}` });
    }
  }

  await visit(root, "");
  return found;
}
