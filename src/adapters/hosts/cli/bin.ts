#!/usr/bin/env node
// The command as CommonJS, so that a hook does not wait for Node's loader of ES modules to start.
import { isHookCall, launchHook } from "../coding/launch.js";

const args = process.argv.slice(2);
void (isHookCall(args) ? launchHook(args) : import("./main.js"));
