import { setUp } from "../support/memory.js";

let calls = 0;

/** A tool call and its result, as Anthropic's API has them. */
export function tool(name, input, output = "", isError = false) {
  const id = `toolu_${calls++}`;
  return [
    { role: "assistant", content: [{ type: "tool_use", id, name, input, cwd: "/srv/shop" }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: id, content: output, is_error: isError }] },
  ];
}

export const ran = (command, output = "ok") => tool("Bash", { command }, output);
export const failed = (command, output) => tool("Bash", { command }, `Exit code 1\n${output}`, true);
export const edited = (path) =>
  tool("Edit", { file_path: `/srv/shop/${path}`, new_string: "let total = 0" }, "Updated.");

/** A scope, and `work`, which stores a session an hour after the last. */
export function project(options = {}) {
  const { ana: shop, clock, ...rest } = setUp(options);
  const work = (threadId, ...messages) => {
    clock.now += 3600_000;
    return shop.observe({ threadId, messages: messages.flat(), keepActions: true });
  };
  const actions = async () => (await shop.list({ kinds: ["action"] })).items.map(({ text }) => text).reverse();
  return { ...rest, shop, clock, work, actions };
}
