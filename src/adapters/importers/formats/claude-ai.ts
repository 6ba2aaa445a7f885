import { type Fields, fieldsOf, isFields, label, listOf } from "../json/record.js";
import { contentText } from "./content.js";
import { type LogReader, roleOf } from "./reader.js";

/** An edit or a retry leaves its old branch in the export. The live one ends in the current, or else the last, message. */
function liveBranch(messages: readonly Fields[], leaf: unknown): Set<Fields> {
  const byId = new Map(messages.map((message) => [message.uuid, message]));
  if (!messages.some(({ parent_message_uuid: parent }) => parent && byId.has(parent))) return new Set(messages);
  const branch = new Set<Fields>();
  let message = (leaf && byId.get(leaf)) || messages.at(-1);
  for (; isFields(message) && !branch.has(message); message = byId.get(message.parent_message_uuid))
    branch.add(message);
  return branch;
}

export const claudeAi: LogReader = {
  recognizes: (value) => isFields(value) && Array.isArray(value.chat_messages) && "uuid" in value,

  open:
    (sink) =>
    ({ value, line }) => {
      const conversation = fieldsOf(value);
      const thread = label(conversation.uuid) ?? {};
      sink.describe(thread, { title: label(conversation.name) });
      const messages = listOf(conversation.chat_messages);
      const live = liveBranch(messages, conversation.current_leaf_message_uuid);
      let at = sink.fallbackTime(conversation.created_at);
      for (const [index, message] of messages.entries()) {
        const read = () => {
          const role = roleOf(message.sender);
          if (role === "host" || !live.has(message)) return sink.ignore();
          at = sink.time(message.created_at) ?? at;
          const text = contentText(message.content ?? []) || contentText(message.text ?? "");
          sink.keep({ line, thread, id: label(message.uuid), role, text, at });
        };
        sink.attempt(line, read, `message ${index + 1}`);
      }
    },
};
