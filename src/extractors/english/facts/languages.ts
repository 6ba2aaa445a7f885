// "Remember that…" in other widely used languages. Nothing else of them is read.

const BEFORE = [
  "(?:por favor,? )?(?:recuerda|recuerde|recordá|acu[eé]rdate(?: de)?|no (?:te )?olvides(?: de)?|ten en cuenta) que ", // Spanish
  "(?:por favor,? )?(?:lembr[ae](?:-[st]e)?|não (?:se )?esque[cç][ae])(?: de)? que ", // Portuguese
  "(?:souviens-toi|souvenez-vous|rappelle-toi|rappelez-vous|retiens|retenez|n['’]oublie[sz]? pas) qu(?:e |['’])", // French
  "(?:bitte )?(?:merke? dir|merken sie sich|denke? daran|vergiss nicht)(?: bitte)?(?:,? dass |[:,] )", // German
  "(?:ricorda(?:ti)?|non dimenticare) che ", // Italian
  "(?:onthoud|vergeet niet) dat ", // Dutch
  "(?:zapamiętaj|pamiętaj),? że ", // Polish
  "(?:пожалуйста,? )?(?:запомни|помни|не забудь)(?:те)?(?:,? что |[:,] )", // Russian
  "(?:tolong )?(?:ingat(?:lah)?|jangan lupa) (?:bahwa|kalau) ", // Indonesian
  "(?:unutma|hatırla)(?: ki |[:,] )", // Turkish
  "(?:hãy )?nhớ (?:rằng|là) ", // Vietnamese
  "(?:تذكر|تذكّر|تذكري|لا تنسى?) (?=[أا]ن)", // Arabic
  "(?:कृपया )?याद रख(?:ो|ें|ना|िए)(?: कि |[:,] )", // Hindi
  "মনে (?:রাখবেন|রেখো|রাখো|রাখুন)(?: যে |[:,] )", // Bengali
  "[请請]?(?:[帮幫]我)?(?:[记記]住|[别別]忘了)[:：,，]? ?(?![了吗嗎])", // Chinese
  "覚えて(?:おいて)?(?:ください)?[:：、] ?", // Japanese
  "기억해(?: ?줘| ?주세요| ?둬)?[:,] ?", // Korean
];
const AFTER = [
  "(?:ということ|こと|の)?[をと]覚えて(?:おいて|いて)?(?:ください|ね)?",
  " ?기억해(?: ?줘| ?주세요| ?둬)?",
];

const REQUEST = new RegExp(
  `^(?:${BEFORE.join("|")})(.{2,}?)[.!。！।]*$|^(.{4,}?)(?:${AFTER.join("|")})[.!。！]*$`,
  "iu",
);
const MAX_CHARS = 500;

/** The statement that a sentence asks to have remembered. A question asks for none. */
export function requestedIn(sentence: string): string | undefined {
  const match = sentence.length > MAX_CHARS || /[?？؟]$/.test(sentence) ? null : REQUEST.exec(sentence);
  return match?.[1] ?? match?.[2];
}
