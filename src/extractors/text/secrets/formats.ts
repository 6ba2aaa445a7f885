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
  /gl(?:pat|rt|dt|ptt|cbt|ffct|ft|imt|agent|oas|soat)-[\w-]{16,9999}(?:\.[a-z\d]{2}\.?[a-z\d]{7}\b)?/, // GitLab
  /xox[abeoprs]-[A-Za-z0-9-]{10,9999}|xapp-\d-[A-Za-z0-9-]{10,9999}/, // Slack
  /[sr]k_(?:live|test|prod)_[A-Za-z0-9]{10,9999}|whsec_[A-Za-z0-9+/=]{20,9999}/, // Stripe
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

/** Other vendors' prefixes, by how long a run must follow. The run must also look random. */
const VENDOR_PREFIXES = {
  20: "LTAI sq0atp- sq0csp- NRAK- NRII- GR1348941 FLWSECK- FLWSECK_TEST-",
  32: `AKCp ABSK bedrock-api-key- CLOJARS_ EZAK EZTK HRKU- PMAK- api_org_ dnkey- dp.pt. dp.st. dt0c01. duffel_live_ duffel_test_
    fio-u- fm1a_ fm1r_ fm2_ fo1_ glc_ glsa_ ops_eyJ p8e- pnu_ pscale_oauth_ pscale_pw_ pscale_tkn_ pul- rdme_ rubygems_ sgp_
    sha256~ shippo_live_ shippo_test_ sntrys_ sntryu_ sqa_ sqp_ squ_ tfp_ tk-us- xkeysib-`,
  56: "cmVmd eyJrIjoi",
};
const VENDOR_KEYS = prefixed(
  ...Object.entries(VENDOR_PREFIXES).map(([length, list]) => {
    const prefixes = list.replaceAll(".", "\\.").split(/\s+/).join("|");
    return new RegExp(String.raw`(?:${prefixes})[\w+/=.-]{${Number(length) - 1},9999}[\w=]`);
  }),
  /SK[\da-f]{32}\b|key-[\da-f]{32}\b|[\da-f]{32}-us\d{1,2}\b/, // Twilio, Mailgun, Mailchimp
  /pat[A-Za-z\d]{14}\.[\da-f]{64}|[A-Za-z\d]{14}\.atlasv1\.[\w=-]{60,99}/, // Airtable, Terraform
  /A3(?:-[A-Z\d]{5,11}){5,6}\b|EAA[MC][A-Za-z\d]{100,9999}/, // 1Password, Facebook
  /[\w~.]{3}\dQ~[\w~.-]{30,33}[\w~-]|[MNO][\w-]{22,27}\.[\w-]{6}\.[\w-]{27,38}\b/, // Azure, Discord
);

const isValue = (text: string) => !isStandIn({ text, quoted: true });

const FORMATS: Format[] = [
  { pattern: UNMISTAKABLE_KEYS },
  { pattern: LIKELY_KEYS, accept: (key) => /[A-Za-z0-9]{16}/.test(key) || (/\d/.test(key) && /[A-Z]/.test(key)) },
  {
    pattern: VENDOR_KEYS,
    accept: (key) => /\d.*\d/.test(key.slice(0, 200)) && /[A-Za-z\d]{14}|^A3-|[A-Z].*[A-Z]/.test(key),
  },
  { pattern: /(?<!\d)\d{8,10}:AA[\w-]{30,9999}/g }, // Telegram
  {
    pattern:
      /(?:hooks\.slack\.com\/(?:services|workflows|triggers)|webhook\.office\.com\/webhookb2|discord(?:app)?\.com\/api\/webhooks)\/([\w/@-]{20,9999})/g,
  },
  { pattern: /\bbearer[ \t]{1,4}([\w.~+/=-]{7,9999}[\w=])/gi, accept: looksGenerated },
  {
    pattern:
      /\bauthorization\\?["']?[ \t]?[:=,][ \t]{0,4}\\?["']?(?:basic|bearer|token|bot|apikey) ([\w.~+/=-]{7,9999}[\w=])/gi,
    accept: (value) => !/^(?:[a-z]{1,15}|[A-Z_]+|your[\w-]*)$/.test(value),
  },
  // The password in a URL may itself hold "@" or "/". Digits alone before a path are a port.
  { pattern: /:\/\/[^\s/:[]{0,128}:(?!\d{1,5}[/?#,"])([^\s/"]{1,256}|[^\s@:"]{1,256})(?=@[\w[])/g, accept: isValue },
  // With both, what follows the first "@" must be no host, or a path such as "/@kim" would be taken too.
  {
    pattern: /:\/\/[^\s/:[]{0,128}:([^\s/"@]{1,64}@(?!localhost)[^\s/".:]{0,64}\/[^\s"@]{0,128}[^\s"@/])(?=@[\w[])/g,
    accept: isValue,
  },
  // A user and a password as two arguments.
  {
    pattern:
      /(?:\bauth ?[=:] ?[([]|(?:Auth|Credentials?|\.login|\.authenticate|\.basic|_auth)\()\s{0,8}(?:["'][^"'\n]{1,80}["']|[\w.]{1,40}), ?["']([^"'\n]{3,256})(?=["'])/g,
    accept: isValue,
  },
  { pattern: /\bmachine \S{1,100}\s{1,9}login \S{1,100}\s{1,9}password (\S{1,256})/g, accept: isValue }, // .netrc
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
