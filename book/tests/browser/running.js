// Under `cargo book serve`, a reader runs and edits experiments, and runs tests and exercises.

import assert from "node:assert/strict";
import { existsSync, mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { open, phone } from "./support/browser.js";
import { serve, siphon } from "./support/serve.js";
import { root } from "./support/site.js";

/** @import { TestContext } from "node:test" */
/** @import { Locator } from "playwright-core" */

// Real builds would take minutes, so this cargo only says what it was asked, or shows progress.
const scratch = mkdtempDisposableSync(join(tmpdir(), "siphon-"));
const CARGO = join(scratch.path, "cargo");
const script = `[ "$1" = build ] && printf '[=>  ] 30/120\\r' >&2 && sleep 600; echo "cargo $*"`;
writeFileSync(CARGO, `#!/bin/sh\n${script}\n`, { mode: 0o755 });

const server = await serve(["--siphon", siphon], { CARGO });
after(async () => {
  await server.stop();
  scratch.remove();
});

const ENDLESS = "System.out.println(ProcessHandle.current().pid()); while (true) {}";

/** @param {string} name */
const recording = (name) => readFileSync(join(root, `jdk-samples/${name}.out`), "utf8");

/**
 * The first experiment on a page that runs a sample.
 * @param {TestContext} t
 * @param {{ path?: string, sample?: string, on?: typeof server } & Parameters<typeof open>[2]} [where]
 */
async function experiment(t, { path = "setup.html", sample = "Hello", on = server, ...more } = {}) {
  const page = await open(t, path + on.token, { base: on.base, ...more });
  const box = page.locator(`.experiment[data-tasks*='"${sample}"']`).first();
  await box.locator(".panel").waitFor();
  return box;
}

/**
 * @param {Locator} box
 * @param {string} name
 */
const press = (box, name) => box.getByRole("button", { name, exact: true }).click();

/**
 * Opens the editor, and replaces the program with one whose `main` has this body.
 * @param {Locator} box
 * @param {string} body
 */
async function edit(box, body) {
  await press(box, "Edit");
  const source = `class Hello {\npublic static void main(String[] args) {\n${body}\n}}`;
  await box.getByLabel("Java source").fill(source);
}

/**
 * Waits for the end of a run.
 * @param {Locator} box
 */
async function outcome(box) {
  const status = await box.locator(".passed, .failed").innerText();
  return { status, output: await box.locator(".output pre").textContent() };
}

/** @param {Locator} box */
async function runningProcess(box) {
  await press(box, "Run");
  const folder = `/proc/${Number(await box.locator(".out").innerText())}`;
  assert.ok(existsSync(folder));
  return folder;
}

/** @param {string} folder A process's, in `/proc`. One that is dead but not reaped has no program. */
async function death(folder) {
  for (let tries = 0; existsSync(`${folder}/exe`); tries++) {
    assert.ok(tries < 2400, `${folder} is still running`);
    await setTimeout(50);
  }
}

test("an experiment prints its recording, with the set-up that its header asks for", async (t) => {
  const box = await experiment(t, { path: "ch02/loaders.html", sample: "ch02/Delegation" });
  assert.equal(new URL(box.page().url()).search, "", "the token has left the address");
  await press(box, "Run");
  const { status, output } = await outcome(box);
  assert.equal(output, recording("ch02/Delegation"));
  assert.match(status, /^Finished/);
});

test("edited source, flags and arguments run on either VM, and the output stays text", async (t) => {
  const box = await experiment(t, phone);
  const print = (/** @type {string} */ what) => `System.out.println(${what});`;
  const name = print('System.getProperty("java.vm.name")');
  await edit(box, `${print('System.getProperty("p") + args[0]')} ${name} System.exit(3);`);
  await box.getByLabel("Flags").fill("-Dp=<b>书");
  await box.getByLabel("Arguments").fill("'<img src=x>'");
  for (const [vm, itsName] of Object.entries({ Siphon: "Siphon", "your java": "OpenJDK" })) {
    await box.getByRole("combobox").selectOption(vm);
    await press(box, "Run");
    const { status, output } = await outcome(box);
    assert.ok(output?.startsWith(`<b>书<img src=x>\n${itsName}`), String(output));
    assert.match(status, /^Exited with code 3/);
  }
  assert.equal(await box.locator(".output :is(b, img)").count(), 0);
  assert.ok(
    await box
      .page()
      .locator(".content")
      .evaluate((c) => c.scrollWidth <= c.clientWidth),
  );
});

test("a program that does not compile shows javac's errors", async (t) => {
  const box = await experiment(t);
  await edit(box, 'int x = "one";');
  await box.page().keyboard.press("Control+Enter");
  const { status, output } = await outcome(box);
  assert.match(String(output), /^Hello\.java:3: error: incompatible types/);
  assert.equal(status, "It does not compile.");
});

test("a program that never ends shows its output as it goes, until Stop kills it", async (t) => {
  const box = await experiment(t);
  await edit(box, ENDLESS);
  const running = await runningProcess(box);
  await press(box, "Stop");
  assert.equal((await outcome(box)).status, "Stopped.");
  await death(running);

  await press(box, "Close");
  await press(box, "Run");
  assert.equal((await outcome(box)).output, recording("Hello"));
});

test("edits outlast a rebuild, until they are reset", async (t) => {
  const box = await experiment(t);
  const page = box.page();
  await press(box, "Edit");
  const source = box.getByLabel("Java source");
  const original = await source.inputValue();
  await page.keyboard.type("class S {\nint s;");
  await box.getByLabel("Flags").fill("-ea");

  const reloaded = page.waitForEvent("load");
  await page.route("**/version/**", (route) => route.fulfill({ body: "newer" }), { times: 1 });
  await reloaded;
  assert.equal(await source.inputValue(), `class S {\n    int s;${original}`);
  assert.equal(await box.getByLabel("Flags").inputValue(), "-ea");

  await press(box, "Reset");
  assert.equal(await source.inputValue(), original);
  await page.reload();
  await press(box, "Edit");
  assert.equal(await source.inputValue(), original);
});

test("the lines that the book leaves out can be shown", async (t) => {
  const box = await experiment(t, { path: "ch02/index.html", sample: "ch02/OnDemand" });
  await press(box, "Run");
  assert.doesNotMatch(String((await outcome(box)).output), /java\.lang\.Object/);
  await box.getByRole("button", { name: /^Show \d+ more lines/ }).click();
  assert.match(String((await outcome(box)).output), /java\.lang\.Object/);
});

test("a chapter's tests and its exercises run from its pages", async (t) => {
  const page = await open(t, `ch01/index.html${server.token}`, { base: server.base });
  await press(page.locator(".tests"), "Run the tests");
  assert.equal((await outcome(page.locator(".tests"))).output, "cargo test -p ch01-classfile\n");

  await page.goto(`${server.base}ch01/pool.html`);
  const card = page.locator(".exercise").first();
  const name = (await card.getAttribute("id"))?.replace("exercise-", "");
  await press(card, "Check my answer");
  assert.equal((await outcome(card)).output, `cargo learn check ${name}\n`);
});

test("a first build shows its progress, and Ctrl-C leaves nothing running", async (t) => {
  const unbuilt = await serve([], { CARGO });
  t.after(unbuilt.stop);
  const box = await experiment(t, { on: unbuilt });
  await press(box, "Run");
  await box.locator("progress[value='30'][max='120']").waitFor();
  assert.match(await box.getByRole("status").innerText(), /^Building siphon.*few minutes/);
  await press(box, "Stop");

  await edit(box, ENDLESS);
  await box.getByRole("combobox").selectOption("your java");
  const running = await runningProcess(box);
  box.page().removeAllListeners("console"); // The browser will log that the server has gone.
  await unbuilt.stop();
  assert.match((await outcome(box)).status, /^The server has gone/);
  await death(running);
});

test("without the token, Run says how to get it", async (t) => {
  const box = await experiment(t, { on: { ...server, token: "" } });
  box.page().removeAllListeners("console"); // The browser will log the refusal.
  await press(box, "Run");
  assert.match((await outcome(box)).status, /open the address that `cargo book serve` printed/);
});
