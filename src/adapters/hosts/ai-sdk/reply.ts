/** A part of a model's result or of its stream. Both majors of the AI SDK agree on these fields. */
export interface ResultPart {
  type: string;
  text?: string;
  delta?: string;
  toolCallId?: string;
  toolName?: string;
  providerExecuted?: boolean;
  finishReason?: { unified: string };
}

const CUT_OFF = ["interrupted", "length", "content-filter"];

/** Reads one step of a tool loop, streamed or not. */
export class ReplyReader {
  text = "";
  /** The tools that the SDK or the caller has to run. */
  readonly calls: ResultPart[] = [];
  #reason?: string;
  #failed = false;

  read(part: ResultPart): void {
    if (part.type === "text" || part.type === "text-start") this.text += `${this.text && "\n"}${part.text ?? ""}`;
    if (part.type === "text-delta") this.text += part.delta ?? "";
    if (part.type === "tool-call" && !part.providerExecuted) this.calls.push(part);
    if (part.type === "error") this.#failed = true;
    if (part.type === "finish") this.#reason = part.finishReason?.unified ?? "other";
  }

  get outcome(): "failed" | "tools" | "cut-off" | "whole" {
    if (this.#failed || this.#reason === undefined || this.#reason === "error") return "failed";
    // Some providers report "stop" for a step that calls a tool.
    if (this.calls.length > 0 || this.#reason === "tool-calls") return "tools";
    return CUT_OFF.includes(this.#reason) ? "cut-off" : "whole";
  }
}
