// Scripted stand-ins for the Anthropic Messages API and the OpenAI Responses API, on loopback.
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

const newId = (prefix) => `${prefix}_${randomUUID().replaceAll("-", "")}`;

function anthropicEvents({ say, tool, input }, model) {
  const blocks = [
    say && [
      { type: "text", text: "" },
      { type: "text_delta", text: say },
    ],
    tool && [
      { type: "tool_use", id: newId("toolu"), name: tool, input: {} },
      { type: "input_json_delta", partial_json: JSON.stringify(input) },
    ],
  ].filter(Boolean);
  const usage = { input_tokens: 10, output_tokens: 10 };
  return [
    {
      type: "message_start",
      message: { id: newId("msg"), type: "message", role: "assistant", model, content: [], usage },
    },
    ...blocks.flatMap(([content_block, delta], index) => [
      { type: "content_block_start", index, content_block },
      { type: "content_block_delta", index, delta },
      { type: "content_block_stop", index },
    ]),
    { type: "message_delta", delta: { stop_reason: tool ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}

function openaiEvents({ say, tool, input }) {
  const id = newId("resp");
  const call =
    typeof input === "string"
      ? { type: "custom_tool_call", input }
      : { type: "function_call", arguments: JSON.stringify(input) };
  const items = [
    say && { type: "message", id: newId("msg"), role: "assistant", content: [{ type: "output_text", text: say }] },
    tool && { ...call, call_id: newId("call"), name: tool },
  ].filter(Boolean);
  return [
    { type: "response.created", response: { id } },
    ...items.map((item) => ({ type: "response.output_item.done", item })),
    { type: "response.completed", response: { id } },
  ];
}

/** Answers each request with the next of `api.steps`, `{ say?, tool?, input? }`, and keeps it in `api.requests`. */
export async function scriptedApi() {
  const api = { steps: [], requests: [] };
  const server = createServer(async (request, response) => {
    const isAnthropic = /^\/v1\/messages(\?|$)/.test(request.url);
    if (request.method !== "POST" || !(isAnthropic || request.url.endsWith("/responses"))) {
      return response.writeHead(404).end();
    }
    const body = await json(request);
    api.requests.push(body);
    const step = api.steps.shift() ?? { say: "Done." };
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of isAnthropic ? anthropicEvents(step, body.model) : openaiEvents(step)) {
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return Object.assign(api, { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close() });
}
