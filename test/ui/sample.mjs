// Model-written conversations: some weeks of one person's chats, and a coding session.

const DAY_MS = 86_400_000;
const ago = (days, minutes = 0) => new Date(Date.now() - days * DAY_MS + minutes * 60_000);

/** Days ago, title, and turns that alternate from the user's. */
const CHATS = [
  [
    41,
    "Weeknight dinners",
    "Can you plan three quick dinners for me? I'm allergic to walnuts. Nothing that takes over half an hour.",
    "Lemon orzo with peas, miso noodles, and a chickpea tray bake. Do you eat meat?",
    "No, I'm vegetarian. My partner Tomas hates coriander.",
    "Then all three work as they are, with parsley on top.",
  ],
  [
    33,
    "Getting to work",
    "I live in Lisbon. I work as a structural engineer at Ponte Studio. What is a fair budget for commuting?",
    "A monthly transit pass is usually cheapest. Do you have a car?",
    "I drive a 2017 Skoda Octavia. Always give me distances in kilometres.",
    "Will do. Fuel and parking would cost about four times the pass.",
  ],
  [
    20,
    "A gift for Marta",
    "My sister Marta lives in Utrecht. Marta and Tomas both love pottery. Any gift ideas?",
    "A weekend course in glazing, or a good set of trimming tools.",
    "Nice. We have a beagle called Biscuit. I go swimming every Tuesday morning.",
    "Then a Saturday course would suit you all.",
  ],
  [
    6,
    "After the move",
    "We moved to Porto last week. The boxes are everywhere. My manager Helena runs the Porto office of Ponte Studio.",
    "Congratulations! Start with the kitchen, so that you can cook again.",
    "Good idea. I love spicy Korean food. I'm flying to Utrecht in three weeks to see Marta.",
    "Then pack one box for the trip now, while everything is in sight.",
  ],
];

const call = (id, name, input, output, failed = false) => [
  { role: "assistant", content: [{ type: "tool_use", id, name, input }] },
  { role: "user", content: [{ type: "tool_result", tool_use_id: id, content: output, is_error: failed }] },
];

const SESSION = [
  { role: "user", content: "Fix the rounding of invoice totals. We decided to keep all amounts in whole cents." },
  ...call("c1", "Bash", { command: "npm test" }, "FAIL totals.test.ts\nAssertionError: expected 1999 to be 2000", true),
  ...call("c2", "Edit", { file_path: "src/totals.ts" }, "Edited."),
  ...call("c3", "Bash", { command: "npm test" }, "12 passed"),
  ...call("c4", "TodoWrite", { todos: [{ content: "Round credit notes too", status: "pending" }] }, "Saved."),
  { role: "assistant", content: "Totals now round once, after the tax is added. All tests pass." },
];

export async function fillChats(scope) {
  for (const [days, title, ...turns] of CHATS) {
    const messages = turns.map((text, index) => ({
      role: index % 2 ? "assistant" : "user",
      text,
      at: ago(days, index),
    }));
    await scope.observe({ threadId: `chat-${days}`, title, messages });
  }
}

export async function fillSession(scope) {
  const messages = SESSION.map((message, index) => ({ ...message, id: index, at: ago(2, index) }));
  await scope.observe({ threadId: "rounding", title: "Invoice rounding", messages, keepActions: true });
}

/** Two memories in dispute. Their claims are given, so that this does not rest on how English is read. */
export async function fillDispute(scope) {
  const claim = (value, unsure) => [{ attribute: "dentist", value, unsure }];
  await scope.remember("My dentist is Dr Sousa.", { claims: claim("Sousa", false), at: ago(30) });
  await scope.remember("My dentist may be Dr Lima now.", { claims: claim("Lima", true), at: ago(3) });
}
