#!/usr/bin/env node
import { launchHook } from "../coding/launch.js";

const args = process.argv.slice(2);
// A hook runs for every prompt, and so loads nothing of the other commands.
if (args[0] === "hook" && !args.includes("--help") && !args.includes("-h")) await launchHook(args);
process.exitCode = await (await import("./program.js")).run(args);
