// Has the processes that this one starts load a script first too, even if they are given their own NODE_OPTIONS or an
// environment without it.
"use strict";
const children = require("child_process");

const VARIABLE = "NODE_OPTIONS";
const MAY_BE_NODE = /\b(node|npm|npx|pnpm|yarn|tsx|jest|vitest|mocha)\b|node_modules|\.[cm]?[jt]s\b/;

module.exports = function passOn(script) {
  const option = `--require ${JSON.stringify(script)}`;

  function withOption(options = "") {
    return options.includes(option) ? options : `${option} ${options}`.trim();
  }

  /** A package's script often starts with `NODE_OPTIONS=--experimental-vm-modules`. The shell joins the two values. */
  function inShellLine(line) {
    const quoted = `'${option.replace(/'/g, "'\\''")} '`;
    return line.replace(/\bNODE_OPTIONS=/g, (assignment) => assignment + quoted);
  }

  // Every way to start a process without waiting for it ends up here.
  const { prototype } = children.ChildProcess;
  prototype.spawn = new Proxy(prototype.spawn, {
    apply(spawn, child, given) {
      const { args, envPairs } = given[0] || {};
      if (Array.isArray(args) && Array.isArray(envPairs) && MAY_BE_NODE.test(args.join(" "))) {
        const index = envPairs.findIndex((pair) => pair.startsWith(`${VARIABLE}=`));
        const [pair = ""] = index < 0 ? [] : envPairs.splice(index, 1);
        envPairs.push(`${VARIABLE}=${withOption(pair.slice(VARIABLE.length + 1))}`);
        if (/sh$/.test(args[0]) && args[1] === "-c") args.push(inShellLine(args.pop()));
      }
      return Reflect.apply(spawn, child, given);
    },
  });

  for (const name of ["spawnSync", "execSync", "execFileSync"]) {
    children[name] = new Proxy(children[name], {
      apply(run, self, given) {
        const index = given.findIndex((each) => each && each.env);
        const words = given.flat().filter((each) => typeof each === "string");
        if (index >= 0 && MAY_BE_NODE.test(words.join(" "))) {
          const { env } = given[index];
          given[index] = { ...given[index], env: { ...env, [VARIABLE]: withOption(env[VARIABLE]) } };
        }
        return Reflect.apply(run, self, given);
      },
    });
  }
};
