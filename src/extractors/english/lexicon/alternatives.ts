import { keyOf } from "../../text/words.js";

/** Things of which one is usually chosen over the others, each listed under the noun for its kind. */
const ALTERNATIVES = `
database: postgres mysql mariadb sqlite mongodb mongo dynamodb cassandra cockroachdb couchdb firestore oracle mssql supabase
cache: redis memcached valkey
queue: kafka rabbitmq sqs nats pulsar
editor: vim neovim nvim emacs vscode sublime intellij webstorm pycharm zed helix nano cursor atom eclipse
os: linux ubuntu debian fedora arch nixos macos mac mswindows
shell: bash zsh fish powershell nushell
browser: chrome firefox safari edge brave opera vivaldi
phone: iphone android pixel galaxy
laptop: macbook thinkpad chromebook xps
car: audi bmw chevy citroen dacia fiat ford honda hyundai jeep kia lexus mazda mercedes nissan peugeot prius renault skoda subaru suzuki tesla toyota vauxhall volkswagen volvo vw
provisioning: terraform pulumi opentofu cloudformation
monitoring: datadog newrelic dynatrace
cloud: aws gcp azure heroku vercel netlify cloudflare hetzner digitalocean fly.io
orchestrator: kubernetes k8s nomad ecs
forge: github gitlab bitbucket gitea
ci: githubactions jenkins circleci travis buildkite
tracker: jira linear trello asana clickup
chat: slack teams discord telegram whatsapp signal
notebook: notion obsidian evernote onenote logseq
streaming: spotify tidal deezer
installer: npm pnpm yarn bun
packager: pip poetry uv conda pipenv
bundler: webpack vite rollup esbuild parcel
runner: jest vitest mocha jasmine
linter: eslint biome oxlint
framework: react vue angular svelte solidjs ember
backend: django flask fastapi rails laravel express fastify hono nestjs
orm: prisma drizzle typeorm sequelize
protocol: rest graphql grpc soap
payments: stripe paypal adyen braintree paddle
programming language: python javascript typescript java kotlin rust golang ruby php swift scala elixir haskell c++ c#
format: json yaml toml xml csv
licence: mit apache gpl agpl bsd
indentation: tabs spaces
quoting: single double
casing: camelcase snake_case kebab-case pascalcase
theme: dark light
units: metric imperial
temperature: celsius fahrenheit
distance: kilometres kilometers km miles
currency: euros dollars usd eur gbp yen
language: english french german spanish italian portuguese dutch swedish finnish polish russian turkish arabic hindi japanese chinese mandarin korean
spelling: british american
length: concise detailed
tone: formal casual informal
contact: email calls sms texting
seat: aisle window
drink: tea coffee
daypart: morning afternoon evening night
switch: enabled disabled true false`;

/** The source of a pattern for any of them that is a plain word. */
export const ANY_ALTERNATIVE = `(?:${ALTERNATIVES.match(/(?<= )\w+(?!\S)/g)?.join("|")})`;

const ROWS = ALTERNATIVES.trim()
  .split("\n")
  .map((line) => line.split(": "));
const KINDS = new Map(
  ROWS.flatMap(([noun = "", members = ""]) => members.split(" ").map((member) => [keyOf(member), noun] as const)),
);
const KIND_NOUNS = new Set(ROWS.map(([noun = ""]) => keyOf(noun)));

/** The noun for the kind of which a word names one alternative. */
export const kindOf = (word = ""): string | undefined => KINDS.get(keyOf(word));
export const isKindNoun = (word: string): boolean => KIND_NOUNS.has(keyOf(word));
