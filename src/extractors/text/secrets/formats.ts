import { matchAt, type Span } from "../spans.js";
import { isStandIn, looksGenerated } from "./values.js";

interface Format {
  /** The secret is the first group, which ends the match, or else the whole match. */
  pattern: RegExp;
  accept?: (secret: string) => boolean;
}

/** At the start of a word, which may follow an escaped line break or a percent-encoded character. */
function prefixed(...formats: RegExp[]): RegExp {
  const any = formats.map((format) => format.source).join("|");
  return new RegExp(String.raw`(?:\b|(?<=_|\\[nrt]|%[0-9A-F]{2}))(?:${any})`, "g");
}

// Counted runs have an upper bound, since V8 overflows its stack on one that matches megabytes.
const UNMISTAKABLE_KEYS = prefixed(
  /(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b/, // AWS
  /gh[pousr]_[A-Za-z0-9]{20,9999}|github_pat_\w{20,9999}/,
  /gl(?:pat|rt|dt|ptt)-[\w-]{16,9999}/, // GitLab
  /xox[abeoprs]-[A-Za-z0-9-]{10,9999}|xapp-\d-[A-Za-z0-9-]{10,9999}/, // Slack
  /[sr]k_(?:live|test)_[A-Za-z0-9]{10,9999}|whsec_[A-Za-z0-9+/=]{20,9999}/, // Stripe
  /AIza[\w-]{30,9999}|ya29\.[\w-]{20,9999}|GOCSPX-[\w-]{20,9999}/, // Google
  /sk-(?:ant|proj|svcacct|admin|or)-[\w-]{16,9999}/, // Anthropic, OpenAI, OpenRouter
  /SG\.[\w-]{16,64}\.[\w-]{16,9999}/, // SendGrid
  /pypi-AgE[\w-]{20,9999}|dckr_pat_[\w-]{20,9999}|do[opr]_v1_[a-f0-9]{40,9999}|shp(?:at|ca|pa|ss)_[a-f0-9]{32}/,
  /AGE-SECRET-KEY-1[A-Z0-9]{40,9999}|hv[sb]\.[\w-]{24,9999}|ATATT3[\w=-]{20,9999}|dapi[a-f0-9]{32}/,
  /(?:hf|npm|gsk|r8|ntn|sbp|lin_api)_[A-Za-z0-9]{30,9999}/,
  /(?<![_-])eyJ[\w-]{8,2000}\.[\w-]+\.[\w-]*/, // JSON Web Token
);

/** Prefixes that also start ordinary names, such as "sk-learn-compatible-estimators". */
const LIKELY_KEYS = prefixed(
  /(?:sk|xai|pplx|tvly|nvapi)-[\w-]{16,9999}/,
  /pa-[\w-]{40,9999}/,
  /(?:sb_secret|lsv2)_[\w-]{20,9999}/,
);

const isValue = (text: string) => !isStandIn({ text, quoted: true });

const FORMATS: Format[] = [
  { pattern: UNMISTAKABLE_KEYS },
  { pattern: LIKELY_KEYS, accept: (key) => /[A-Za-z0-9]{16}/.test(key) || (/\d/.test(key) && /[A-Z]/.test(key)) },
  { pattern: /(?<!\d)\d{8,10}:AA[\w-]{30,9999}/g }, // Telegram
  { pattern: /(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{20,9999})/g },
  { pattern: /\bbearer[ \t]{1,4}([\w.~+/=-]{7,9999}[\w=])/gi, accept: looksGenerated },
  {
    pattern:
      /\bauthorization\\?["']?[ \t]?[:=,][ \t]{0,4}\\?["']?(?:basic|bearer|token|bot|apikey) ([\w.~+/=-]{7,9999}[\w=])/gi,
    accept: (value) => !/^(?:[a-z]{1,15}|[A-Z_]+|your[\w-]*)$/.test(value),
  },
  // The password in a URL may itself hold "@" or "/". Digits alone before a path are a port.
  { pattern: /:\/\/[^\s/:[]{0,128}:(?!\d{1,5}[/?#,"])([^\s/"]{1,256}|[^\s@:"]{1,256})(?=@[\w[])/g, accept: isValue },
  { pattern: /:\/\/([\w-]{20,256})(?=@\w)/g, accept: looksGenerated },
  { pattern: /\s(?:-u|--user)[ =]["']?[\w.@-]{1,64}:(?!\d+\s|\/\/)([^\s"']{4,9999})/g, accept: isValue },
  {
    pattern:
      /\b(?:mysql(?:dump|admin)? (?:\S{1,64} ){0,8}?-p|(?:sshpass|docker login|mongosh) (?:\S{1,64} ){0,8}?-p |redis-cli (?:\S{1,64} ){0,8}?-a )["']?([^\s"']{3,9999})/g,
    accept: isValue,
  },
  {
    pattern: /\b(?:identified (?:with \w{1,40} )?by|(?:with|login|encrypted) password) '([^'\n]{1,256})(?=')/gi,
    accept: isValue,
  },
  {
    pattern:
      /\b(?:(?:seed|recovery) (?:phrase|words)|mnemonic)(?: is:?| are:?|:| ?=)\s{0,4}["']?((?:[a-z]{3,8} ){11,23}[a-z]{3,8})\b/gi,
  },
];

const KEY_BEGIN = /-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----/g;
/** Stops at the next five dashes, so that many unclosed keys are not each read to the end of the text. */
const CLOSED_KEY = /[^-]*(?:-(?!----)[^-]*){0,200}-----END [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----/y;
const CUT_OFF_KEY =
  /(?:(?:\s|\\[nr]){0,20}(?:[A-Za-z0-9+/=]{16,9999}|(?:Proc-Type|DEK-Info|Version): \S{1,80})){1,400}/y;

function privateKeys(text: string, spans: Span[]): void {
  for (let begin = matchAt(KEY_BEGIN, text, 0); begin; begin = KEY_BEGIN.exec(text)) {
    const start = begin.index + begin[0].length;
    const body = (matchAt(CLOSED_KEY, text, start) ?? matchAt(CUT_OFF_KEY, text, start))?.[0];
    const isMention = body === undefined || /^[ `'",.…]+(?:[a-z]+[ `'",]+){0,12}-----END/.test(body);
    if (!isMention) spans.push([begin.index, start + body.length]);
  }
}

/** Secrets that their own shape gives away. */
export function formattedSecrets(text: string): Span[] {
  const spans: Span[] = [];
  for (const { pattern, accept } of FORMATS) {
    for (let match = matchAt(pattern, text, 0); match; match = pattern.exec(text)) {
      const secret = match[1] ?? match[0];
      if (!accept || accept(secret)) spans.push([pattern.lastIndex - secret.length, pattern.lastIndex]);
    }
  }
  privateKeys(text, spans);
  return spans;
}
