import { z } from "zod";
import { callable, parse } from "../../../core/fields.js";
import { readJson } from "../http/bodies.js";
import type { Caller, Ui } from "../http/mount.js";
import { jsonReply, refusal, resultFrame } from "../http/replies.js";
import { answer, type UiOptions } from "./calls.js";
import { fileReply } from "./files.js";

export type { UiOptions };

const optionsSchema = z.strictObject({
  receiptLog: z.string().min(1).optional(),
  alsoRead: callable<(scope: string) => readonly string[]>().optional(),
});

const API = "/ui/api/";

/** The page for seeing and correcting a memory. `createHandler(memory, { ui: ui() })` serves it at `/ui/`. */
export function ui(options: UiOptions = {}): Ui {
  const settings = parse(optionsSchema, options, "options");

  async function reply(request: Request, name: string, caller: Caller): Promise<Response> {
    if (request.method !== "POST") throw refusal(405, "remote_failed", "This route takes POST.");
    if (name === "import") return (await import("./upload.js")).importUpload(request, caller);
    const body = await readJson(request, caller.settings.maxBodyBytes);
    return jsonReply(resultFrame(await answer(name, body, caller, settings)));
  }

  return {
    file: fileReply,
    call: (request, path, caller) =>
      path.startsWith(API) ? reply(request, path.slice(API.length), caller) : undefined,
  };
}
