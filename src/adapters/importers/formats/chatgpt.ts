import { Unreadable } from "../job.js";
import { type Fields, fieldsOf, isFields, label } from "../json/record.js";
import { contentText } from "./content.js";
import { type LogReader, roleOf, type Sink } from "./reader.js";

/** Marks that the app shows as links to its sources: 【6†source】, and spans between private-use characters. */
const CITATION = /【[^【】†]{1,20}†[^【】]{0,200}】|\ue200([^\ue200\ue201]{0,2000})\ue201|[\ue203\ue204\ue206]/g;
/** A span that stands for a name in the sentence: entity, then ["city","Porto",…]. */
const ENTITY = /^entity\ue202\["[^"]*", ?"([^"]*)"/;

function withoutCitations(text: string): string {
  return text.replace(CITATION, (_, span = "") => ENTITY.exec(span)?.[1] ?? "");
}

function newestLeaf(nodes: Map<string, Fields>, sink: Sink): string | undefined {
  const parents = new Set([...nodes.values()].map((node) => label(node.parent)));
  let newest: { id: string; ms: number } | undefined;
  for (const [id, node] of nodes) {
    const ms = new Date(sink.fallbackTime(fieldsOf(node.message).create_time) ?? 0).getTime();
    if (!parents.has(id) && (!newest || ms >= newest.ms)) newest = { id, ms };
  }
  return newest?.id;
}

/** Edits and regenerations make a tree. The live branch runs from its root to `current_node`. */
function liveBranch(nodes: Map<string, Fields>, current: string | undefined, sink: Sink) {
  const branch = new Map<string, Fields>();
  let id = current && nodes.has(current) ? current : newestLeaf(nodes, sink);
  for (let node = nodes.get(id ?? ""); id && node && !branch.has(id); node = nodes.get(id ?? "")) {
    branch.set(id, node);
    id = label(node.parent);
  }
  // Exports of shared chats name a root that they leave out, so a missing parent alone is no fault.
  const hasOtherRoot = [...nodes].some(([key, node]) => !branch.has(key) && !nodes.has(label(node.parent) ?? ""));
  return { branch: [...branch].reverse(), isBroken: hasOtherRoot || (branch.size === 0 && nodes.size > 0) };
}

function isShown(message: Fields): boolean {
  const hidden = fieldsOf(message.metadata).is_visually_hidden_from_conversation === true;
  return !hidden && (message.recipient ?? "all") === "all";
}

export const chatgpt: LogReader = {
  recognizes: (value) =>
    isFields(value) &&
    isFields(value.mapping) &&
    ("current_node" in value || Object.values(value.mapping).some((node) => "children" in fieldsOf(node))),

  open:
    (sink) =>
    ({ value, line }) => {
      const conversation = fieldsOf(value);
      if (!isFields(conversation.mapping)) throw new Unreadable('The conversation has no "mapping"');
      const nodes = new Map(Object.entries(conversation.mapping).map(([id, node]) => [id, fieldsOf(node)]));
      const { branch, isBroken } = liveBranch(nodes, label(conversation.current_node), sink);
      const live = new Set(branch.map(([id]) => id));
      sink.ignore([...nodes].filter(([id, node]) => node.message && !live.has(id)).length);

      const thread = label(conversation.conversation_id) ?? label(conversation.id) ?? {};
      sink.describe(thread, { title: label(conversation.title) });
      let at = sink.fallbackTime(conversation.create_time);
      for (const [id, { message }] of branch) {
        if (!isFields(message)) continue;
        const read = () => {
          const role = isShown(message) ? roleOf(fieldsOf(message.author).role) : "host";
          if (role === "host") return sink.ignore();
          const text = contentText(message.content);
          at = sink.time(message.create_time) ?? at;
          sink.keep({ line, thread, id, role, at, text: role === "assistant" ? withoutCitations(text) : text });
        };
        sink.attempt(line, read, `message ${id.slice(0, 40)}`);
      }
      if (isBroken)
        throw new Unreadable("The conversation's messages are not all linked. Those of its last branch were read");
    },
};
