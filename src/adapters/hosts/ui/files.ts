import { readFile } from "node:fs/promises";
import { MemoryError } from "../../../core/errors.js";

/** Only the page's own files load, and Trusted Types make the browser refuse any string as markup. */
const POLICY = [
  "default-src 'none'",
  ...["script", "style", "img", "connect"].map((kind) => `${kind}-src 'self'`),
  ...["base-uri", "form-action", "frame-ancestors", "trusted-types"].map((name) => `${name} 'none'`),
  "require-trusted-types-for 'script'",
].join("; ");

const HEADERS = {
  "content-security-policy": POLICY,
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "cache-control": "no-cache",
};

const HTML = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>recallkit</title>
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="main.css">
<script type="module" src="main.js"></script>
<body><noscript>This page needs JavaScript. Turn it on, or use the recallkit command.</noscript></body>
</html>`;

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="8" fill="#1f6f68"/>
<path d="M9 11h14M9 16h9M9 21h5" stroke="#fff" stroke-width="2.6" stroke-linecap="round"/>
<circle cx="21.5" cy="20.5" r="2.8" fill="#f6d577"/></svg>`;

/** The build puts the page in a folder beside this module. */
const built = (name: string): Promise<string> =>
  readFile(new URL(`./page/${name}`, import.meta.url), "utf8").catch((cause: unknown) => {
    const remedy = "Leave recallkit out of your server's bundle, or in a clone run npm run build.";
    throw new MemoryError("not_found", `The page's files are missing. ${remedy}`, { cause });
  });

const FILES = new Map<string, [type: string, read: () => string | Promise<string>]>([
  ["/ui/", ["text/html", () => HTML]],
  ["/ui/icon.svg", ["image/svg+xml", () => ICON]],
  ["/ui/main.js", ["text/javascript", () => built("main.js")]],
  ["/ui/main.css", ["text/css", () => built("main.css")]],
]);

export function fileReply(path: string): Promise<Response> | undefined {
  // Relative, so that it holds under any base path and behind a proxy.
  if (path === "/" || path === "/ui")
    return Promise.resolve(new Response(null, { status: 302, headers: { location: "ui/" } }));
  const [type, read] = FILES.get(path) ?? [];
  const headers = { ...HEADERS, "content-type": `${type}; charset=utf-8` };
  return read && Promise.resolve(read()).then((body) => new Response(body, { headers }));
}
