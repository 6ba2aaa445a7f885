import type { ImportReport } from "../../../importers/types.js";
import type { ImportStep } from "../protocol.js";
import { ApiError, apiPath, credentials, frameOf, post, unreachable } from "./api.js";

export interface Progress {
  stage: "Sending" | "Importing";
  share: number;
}

/** Gives the report, or undefined if it was stopped. `fetch` cannot tell how much it has sent, so this uses XHR. */
export function upload(
  file: File,
  query: Record<string, string>,
  onProgress: (progress: Progress) => void,
  signal: AbortSignal,
): Promise<ImportReport | undefined> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    let read = 0;
    function take(isWhole: boolean): void {
      const { responseText: text, status } = request;
      const end = isWhole ? text.length : text.lastIndexOf("\n") + 1;
      const lines = text.slice(read, end).split("\n").filter(Boolean);
      read = end;
      try {
        for (const line of lines) {
          const step: ImportStep | null = JSON.parse(frameOf(line, status).chunk ?? "null");
          if (step && "report" in step) resolve(step.report);
          else if (step)
            onProgress({ stage: "Importing", share: step.progress.bytes / (step.progress.totalBytes || 1) });
        }
        if (isWhole) throw new ApiError("The import ended early. Import the file again to add the rest.");
      } catch (error) {
        reject(error);
      }
    }
    request.open("POST", `api/import?${new URLSearchParams({ ...query, source: file.name })}`);
    for (const [name, value] of Object.entries(credentials.header())) request.setRequestHeader(name, value);
    request.upload.onprogress = ({ loaded, total }) => onProgress({ stage: "Sending", share: loaded / (total || 1) });
    request.onprogress = () => take(false);
    request.onload = () => take(true);
    request.onerror = () => reject(unreachable());
    request.onabort = () => resolve(undefined);
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}

/** Saves an export, but only once the server has said that it is whole. */
export async function download(scope: string, format: "jsonl" | "markdown"): Promise<void> {
  const response = await post(apiPath("export"), { scope, options: { format } });
  if (!response.ok) frameOf(await response.text(), response.status);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  const chunks: string[] = [];
  let [partial, isWhole] = ["", false];
  while (reader && !isWhole) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (value === undefined) break;
    const lines = (partial + value).split("\n");
    partial = lines.pop() ?? "";
    for (const { chunk } of lines.map((line) => frameOf(line, response.status))) {
      if (chunk === undefined) isWhole = true;
      else chunks.push(chunk);
    }
  }
  if (!isWhole) throw new ApiError("The export ended early, so nothing was saved. Try again.");
  const href = URL.createObjectURL(new Blob(chunks));
  const name = `${scope}.${format === "jsonl" ? "jsonl" : "md"}`;
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
