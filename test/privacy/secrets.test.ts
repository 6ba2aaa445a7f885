import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { redactSecrets } from "../../src/extractors/text/secrets.js";

// Keys are put together here so that no secret scanner takes this file for a leak.
const noise = (length) => "q7Zr2Kx9Vb4Nw8Lm3Tc6Hd5Jf1Gy0Ps".repeat(8).slice(0, length);
const pem = (edge, kind = "RSA ") => `-----${edge} ${kind}PRIVATE KEY-----`;

const hex = (length) => "9fceb02d7a4e5c18".repeat(5).slice(0, length);

const KEYS = [
  ...[
    "LTAI",
    "ABSK",
    "AKCp",
    "HRKU-AA",
    "dp.pt.",
    "glsa_",
    "glagent-",
    "pscale_pw_",
    "sha256~",
    "sk_prod_",
    "fo1_",
  ].map((prefix) => prefix + noise(44)),
  ...["pul-", "sntryu_", "rubygems_", "sgp_", "xkeysib-"].map((prefix) => prefix + hex(48)),
  `SK${hex(32)}`,
  `${hex(32)}-us14`,
  `pat${noise(14)}.${hex(64)}`,
  `${noise(14)}.atlasv1.${noise(64)}`,
  `abc8Q~${noise(34)}`,
  `M${noise(24)}.${noise(6)}.${noise(30)}`,
  "A3-7QZ2KX-9VB4NW-8LM3T-C6HD5-JF1GY-0PSQ7",
  `sk-${noise(48)}`,
  `sk-proj-${noise(30)}_${noise(20)}`,
  `sk-ant-api03-${noise(60)}`,
  `ghp_${noise(36)}`,
  `github_pat_${noise(22)}_${noise(40)}`,
  `glpat-${noise(20)}`,
  `AKIA${noise(16).toUpperCase()}`,
  `xoxb-1029384756-${noise(24)}`,
  `sk_live_${noise(24)}`,
  `AIza${noise(35)}`,
  `hf_${noise(34)}`,
  `npm_${noise(36)}`,
  `pa-${noise(43)}`,
  `SG.${noise(22)}.${noise(43)}`,
  `5550001234:AA${noise(33)}`,
  `eyJ${noise(20)}.eyJ${noise(40)}.${noise(43)}`,
];

/** The secret stands between « and ». */
const MARKED = [
  "Remember DEPLOY_TOKEN=«fake7Qx2Lm9Rt4Vb8Nc1» for staging.",
  "export DB_PASSWORD='«two words»'\nexport DB_HOST=db1",
  "PGPASSWORD=«otter» psql -h db1",
  "SMTP_PASS=«marmot»",
  "JWT_SECRET=«supersecret»",
  "JWT_SECRET: «supersecret»\nPORT: 80",
  `AWS_SECRET_ACCESS_KEY = «${noise(20)}/${noise(10)}+x»`,
  `STRIPE_KEY=«${noise(24)}»`,
  `GITHUB_TOKEN_CI=«${noise(24)}»`,
  `API_TOKEN=«${noise(240)}» next`,
  '{"user":"kim","password":"«p\\"w, d»","port":5432}',
  '{"clientSecret": "«abcdefgh»"}',
  '"{\\"api_key\\":\\"«k3y-0f-mine»\\"}"',
  "db:\n  password: «swordfish»\n  host: db1",
  "**Password:** «Tr0ub4dor&3»",
  'const apiKey: string = "«9f8e7d6c5b4a»";',
  "config['password'] = '«otter»'",
  "<password>«otter»</password>",
  "Server=db1;Password=«0tter!»;User Id=kim",
  "login --password «0tter99» --verbose",
  `curl -H 'x-api-key: «${noise(20)}»' localhost`,
  `Authorization: Bearer «${noise(30)}»`,
  "Authorization: Basic «a2ltOm90dGVy»",
  "curl -u kim:«otter99» localhost",
  "mysql -u root -p«otter99» shop",
  "postgres://kim:«p@ss:w0rd»@db.example.com:5432/shop",
  "redis://:«otter»@cache.example.com",
  "amqp://kim:«ab/cd+9»@mq.example.com/",
  `https://«${noise(32)}»@git.example.com/a.git`,
  `https://example.com/a?access_token=«${noise(12)}»&page=2`,
  `https://example.com/a?key=«${noise(20)}»&q=1`,
  `https://hooks.slack.com/services/«T01/B02/${noise(24)}»`,
  "My password is «hunter2».",
  "my password is «swordfish» and I like tea",
  "My password is «Summer2031!»",
  "The wifi password for the guest network is «Blue-Heron-42», thanks.",
  'The password is "«open sesame»".',
  "My passphrase is «correct horse battery staple».",
  "I changed my password to «0tter!x» yesterday.",
  "Log in as kim with password «otter99».",
  "My PIN is «4821».",
  "API key: «9f8e7d6c5b4a»",
  "The API key for billing is «3d0c6a52-7f0e-4c41-9d1b-0a5c2e9b7f11».",
  "My password is «Running»",
  "Password:\n«Hunter2!x»\nThanks",
  "my password\u00a0is  «hunter2»",
  "my password, by the way, is «hunter2»",
  "The password for my bank, dear, is «Dahlia1947».",
  "The password for the router (the new one) is «marmot».",
  "My PIN for the blue card - don't laugh - is «4821».",
  "The API key for billing, if you need it, is «9f8e7d6c5b4a».",
  "the door code is «7734»",
  "Our alarm code, Margaret, is «190455». Gate code: «#2210»",
  "The combination to the office safe is «12-34-56».",
  "The code for the lockbox is «0417», by the back step.",
  "I changed the garage door code to «5521» today.",
  "Key box code «8841», second floor.",
  "netflix login is jaz@example.com / «Biscuit2019!»",
  "My login for the gym is jaz@example.com and «Biscuit2019».",
  "Router login: admin / «0tter!x9»",
  "The credentials are jaz@example.com:«marmot»",
  "password -> «otter99»",
  "user: kim pass: «otter99»",
  "«hunter22» is the wifi password.",
  "Use «Tr0ub4dor» as the password.",
  "My password was «hunter2» but now it's «hunter3».",
  "my password is «john.smith»",
  "my password is «{x9!kk}»",
  "DB_PASSWORD=«Abc(123»",
  "API_KEY=«12345678»",
  "my api key is «abc123»",
  `Here's my Acme key: «${noise(30)}»`,
  `AWS_SECRET_ACCESS_KEY=«/${noise(30)}/abcdef»`,
  "define('DB_PASSWORD', '«otter99»');",
  "- name: DB_PASSWORD\n  value: «otter99»",
  `{"name":"API_TOKEN","value":"«${noise(20)}»"}`,
  `<add key="ApiKey" value="«${noise(20)}»"/>`,
  "CREATE USER kim WITH PASSWORD '«otter»';",
  "sshpass -p «otter99» ssh db1",
  "redis-cli -h db1 -a «otter99»",
  "My seed phrase is «lamp about river above otter with brick salt over moon fern gate».",
  "I changed the wifi password, it's now «fakeOtter!92»",
  "We reset the password for the NAS. The new one is «marmot».",
  "Changed my PIN, now it's «4821»",
  `API key:\n\`\`\`\n«${noise(24)}»\n\`\`\``,
  "The password is:\n\n```text\n«fakeOtter!92»\n```",
  "| Service | User | Password |\n| --- | --- | --- |\n| NAS | kim | «fakeOtter!92» |\n| Wiki | bo | `«marmot»` |",
  `| host | db1 |\n| **DB password** | «0tter!x» |\n| API key | «${noise(24)}» |`,
  "| password | «fakeOtter!92» |",
  "pass: «fakeOtter!92»",
  "host: db1\n  pass: «otter99»",
  'requests.get(url, auth=("kim","«otter»"))',
  "HTTPBasicAuth(user, '«0tter!»'); smtp.login('kim', '«marmot»')",
  `    client-key-data: «LS0tLS1CRUdJTi${noise(200)}==»\n    client-certificate-data: LS0tLS1CRUdJTi${noise(40)}`,
  "password: >-\n  «fakeOtter!92»\nport: 80",
  "postgres://kim:«p@ss/w0rd#9»@host",
  "postgres://kim:«otter»@db.example.com/a?owner=bo@example.com",
  "machine example.com login kim password «marmot»",
  "Pay with «4111 1111 1111 1111», exp 04/31, CVV «737».",
  "«5555-5555-5555-4444» or «378282246310005» or «3782 822463 10005»",
  "card «4242424242424242» 12/30",
  "Mein Passwort ist «Otter#77».",
  "我的密码是«otter77»，别忘了",
  `Here: «${pem("BEGIN")}\n${noise(64)}\n${noise(9)}==\n${pem("END")}» Keep it.`,
  `"«${pem("BEGIN", "")}\\n${noise(64)}\\n${pem("END", "")}»\\n"`,
  `«${pem("BEGIN", "OPENSSH ")}\n${noise(70)}\n${noise(70)}»\nThat is all I have.`,
];

const HARMLESS = [
  "I prefer a password manager.",
  "My password manager is Bitwarden.",
  "the token budget is 1500",
  "max_tokens=1500, token_limit: 4096, TOKEN_TTL=3600",
  "My password is too short.",
  "My password is in the vault.",
  "The password is stored in 1Password.",
  "The password is incorrect!",
  "The password is 12 characters long.",
  "A strong password is key.",
  "I need to reset my password to get in.",
  "Password: required",
  "Forgot password: click the link below",
  "The secret is patience.",
  "The secret: practice every day.",
  "The key is consistency. Key: C major. Boarding pass: printed.",
  "The token is expired.",
  "The bearer of bad news paid in bearer instruments.",
  "Commit 9fceb02d0ae598e95dc970b74767f19372d61af8 fixed it.",
  "The id is 3d0c6a52-7f0e-4c41-9d1b-0a5c2e9b7f11.",
  "cache_key=user-profile-2031-03-04-v2",
  "See src/auth/token.ts:120 and /etc/passwd.",
  "PWD=/home/kim/shop",
  "private_key: ~/.ssh/id_ed25519",
  "TOKEN_URL=https://example.com/oauth2/token",
  "API_KEY=$OPENAI_API_KEY",
  "API_KEY=<your key>",
  "apiKey: process.env.API_KEY,",
  "const token = getToken(user);",
  "password: string;",
  "connect(password=password)",
  "password = request.form.password",
  "if (password === other) return;",
  "Authorization: Bearer YOUR_TOKEN",
  "Try sk-learn-compatible-estimators or task-runner-for-monorepos2.",
  "http://localhost:3000/@kim and ssh://git@example.com:22/a",
  "docker run -u 1000:1000 alpine",
  "My password's strength is low.",
  "The password is case sensitive.",
  "The password is sha256 hashed.",
  "The password is Ana's birthday.",
  "Change the password to continue.",
  "Passwords are salted. The passwords are kept offline.",
  "**1Password**: Supports 2FA. I like 1Password's vaults.",
  "Bitwarden2 is my password manager.",
  "The token is base64-encoded. The secret is 10-minute walks.",
  "access_token = 'YOUR_ACCESS_TOKEN'",
  "password: Optional[str] = None",
  "Password:\nUsername: kim2",
  "auth: oauth2-proxy-sidecar",
  "Ski pass: Ikon2024",
  "The issue key is ABCD-12345.",
  "Release GPG key: 0A1B2C3D4E5F60718293A4B5C6D7E8F901234567",
  "token = tokens[i+1]",
  "token=tokens[i-1].text",
  "password = args[2]",
  '"forgotPassword": "Forgot password?"',
  '{"password": "Password", "confirmPassword": "Must be the same as above.", "resetPassword": "/reset-password"}',
  "apiKey: config.openai.key2",
  "secret = settings.oauth2.clientSecret",
  "I changed my password, it's much stronger now.",
  "I hate this password, it's awful.",
  "API key:\n```sh\nexport OPENAI_API_KEY2=$KEY\n```",
  "| Field | Type |\n| --- | --- |\n| password | varchar(255) |\n| api_key | string |\n| token | A session token |",
  "| User | Password |\n| --- | --- |\n| kim | required |\n| bo | ******** |",
  "Tests: pass: 120, fail: 0",
  "https://kim@example.com/@scope/name and http://localhost:3000/a@b",
  "Not cards: 4111 1111 1111 1112, 1735120000000000, 0.4111111111111111 and order 4111111111111111.",
  "Use pul-request-template-for-the-whole-organisation-2031.",
  '"jsonwebtoken": "^9.0.2"',
  "export ACME_API_KEY=sk-acme-...",
  "The password for my bank, dear, is in the drawer.",
  "The password field (see above) is required.",
  "The door code is on the fridge, and the gate code changes in 2031.",
  "The error code for the alarm is 5012. The exit code is 1337, and my zip code is 90210.",
  "The safe code is 1200 lines long.",
  "The code for the feature gate is 2000 lines.",
  "My locker code is 4471.",
  "My login is jaz@example.com and nothing else works.",
  "The login is jaz@example.com / bo@example.com",
  "Login is Google / OAuth2. The login is slow, v2.1.0 fixes it.",
  "login: email / password",
  "login: src/auth/login2.ts",
  "Connect pin 13 to ground.",
  `It starts with ${pem("BEGIN")} and ends with ${pem("END")}.`,
];

describe("redactSecrets", () => {
  test.each(KEYS)("knows the format of %s", (key) => {
    expect(redactSecrets(`Use (${key}), then\\n${key} again.`)).toBe("Use ([REDACTED]), then\\n[REDACTED] again.");
  });

  test.each(MARKED)("redacts only the value in %s", (marked) => {
    const redacted = marked.replace(/«[^»]*»/g, "[REDACTED]");
    expect(redactSecrets(marked.replace(/[«»]/g, ""))).toBe(redacted);
    expect(redactSecrets(redacted)).toBe(redacted);
  });

  test.each(HARMLESS)("leaves %s alone", (text) => {
    expect(redactSecrets(text)).toBe(text);
  });

  const pieces = [
    ..."\"'`=:@/\\\n .,&-",
    "password",
    "TOKEN",
    " is ",
    "Bearer ",
    "://",
    "[REDACTED]",
    "otter",
    "x9Y8z7W6",
  ];
  const soup = fc
    .array(fc.oneof(fc.constantFrom(...pieces), fc.constantFrom(...pieces), fc.constantFrom(...KEYS, ...MARKED)), {
      maxLength: 14,
    })
    .map((parts) => parts.join("").replace(/[«»]/g, ""));

  test("redacting twice changes nothing", () => {
    fc.assert(
      fc.property(soup, (text) => {
        const once = redactSecrets(text);
        expect(redactSecrets(once)).toBe(once);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  test("a key is removed whatever stands around it", () => {
    const key = `ghp_${"Uu5".repeat(12)}`;
    fc.assert(
      fc.property(soup, soup, (before, after) => !redactSecrets(`${before} ${key} ${after}`).includes("Uu5Uu5")),
      { seed: 2, numRuns: 1000 },
    );
  });

  test.each(["sk-", "Bearer ", "eyJabcdefgh.", `${pem("BEGIN")}\n`])(
    "copes with %j before a run as long as a document",
    (start) => {
      expect(redactSecrets(`${start}${"a1".repeat(5e6)}\n.\nMy password is hunter2.`).slice(-11)).toBe("[REDACTED].");
    },
  );

  // A quadratic rule would run for far longer than the test's timeout.
  test.each([
    "a",
    " ",
    "token=$",
    'token="',
    "token=[",
    "password is ",
    " is my password.",
    "name: token value: ",
    "key   ",
    "door code for a ",
    "login is a@b",
    "eyJ-",
    "eyJ_",
    "://a:",
    "sk-",
    "-",
    pem("BEGIN"),
  ])("finds a secret after a megabyte of %j", (unit) => {
    const text = `${unit.repeat(1e6 / unit.length)}\n.\nMy password is hunter2.`;
    expect(redactSecrets(text).slice(-26)).toBe("My password is [REDACTED].");
  });
});
