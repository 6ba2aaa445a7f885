import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { scriptedApi } from "./apis.mjs";

const bin = (name) => fileURLToPath(new URL(`node_modules/.bin/${name}`, import.meta.url));

/** How each program is run without a terminal, what its tools are called, and the settings that its user had before. */
export const AGENTS = {
  "claude-code": {
    command: (prompt, flags) => [
      bin("claude"),
      "-p",
      prompt,
      ...flags,
      "--allowedTools",
      "Bash,Write,Read,mcp__recallkit",
    ],
    shell: (command) => ({ tool: "Bash", input: { command } }),
    write: (file_path, content) => ({ tool: "Write", input: { file_path, content } }),
    settings: () => ({ ".claude/settings.json": '{\n    "env": {\n        "EDITOR": "vi"\n    }\n}\n' }),
    history: ".claude/projects",
  },
  codex: {
    command: (prompt, flags) => [
      bin("codex"),
      "exec",
      "--dangerously-bypass-hook-trust",
      "-s",
      "danger-full-access",
      ...flags,
      prompt,
    ],
    shell: (cmd) => ({ tool: "exec_command", input: { cmd } }),
    write: (path, content) => ({
      tool: "exec_command",
      input: { cmd: `apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: ${path}\n+${content}\n*** End Patch\nEOF` },
    }),
    settings: (url) => ({
      ".codex/config.toml": `# Mine\nmodel = "scripted"\nmodel_provider = "local"\ncheck_for_update_on_startup = false\n\n[analytics]\nenabled = false\n\n[features]\nplugins = false\n\n[model_providers.local]\nname = "local"\nbase_url = "${url}"\nwire_api = "responses"\n`,
    }),
    history: ".codex/sessions",
  },
};

/** A new user's home folder, with one agent that talks to a scripted API. */
export async function machineWith(agent) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "recallkit-home-")));
  const api = await scriptedApi();
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    ANTHROPIC_BASE_URL: api.url,
    ANTHROPIC_API_KEY: "scripted",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  };
  const run = async ([command, ...args], cwd) => {
    const running = promisify(execFile)(command, args, { cwd, env, timeout: 180_000 });
    running.child.stdin.end();
    return (await running).stdout;
  };
  const write = (path, text) => {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text);
  };
  const settings = agent.settings(api.url);
  for (const [path, text] of Object.entries(settings)) write(path, text);

  return {
    home,
    settings,
    write,
    read: (path) => readFileSync(join(home, path), "utf8"),
    git: (cwd, ...args) =>
      execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
        cwd,
        env,
        stdio: "pipe",
      }),
    recallkit: (args, cwd = home) => run([process.execPath, process.env.RECALLKIT_COMMAND, ...args], cwd),
    /** Runs one session, and gives what it printed and each request that it made, as JSON. */
    async session(cwd, prompt, steps = [], flags = []) {
      Object.assign(api, { steps: [...steps], requests: [] });
      const printed = await run(agent.command(prompt, flags), cwd);
      return { printed, requests: api.requests.map((request) => JSON.stringify(request)) };
    },
    close() {
      api.close();
      rmSync(home, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}
