#!/usr/bin/env node
import { isHookCall, launchHook } from "../coding/launch.js";

const args = process.argv.slice(2);
// A hook runs for every prompt, and so loads nothing of the other commands.
if (isHookCall(args)) await launchHook(args);
process.exitCode = await (await import("./program.js")).run(args);
