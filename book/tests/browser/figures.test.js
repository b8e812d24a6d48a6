// Finds every figure that moves, and drives it as a reader would.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { open, phone } from "./support/browser.js";
import { folder, pages, site } from "./support/site.js";

/** @import { Locator, Page } from "playwright-core" */

/** @param {string} path */
const countIn = (path) =>
  readFileSync(join(site, path), "utf8").split('<figure class="moving"').length - 1;
const withFigures = pages.filter((path) => !path.endsWith("print.html") && countIn(path) > 0);

/** @param {Locator} figure */
const stepOf = async (figure) => Number(await figure.getByRole("slider").inputValue());

/** @param {Locator} figure */
const lastOf = async (figure) => Number(await figure.getByRole("slider").getAttribute("max"));

/**
 * The figures of a page, with any folded answer that hides one opened.
 * @param {Page} page
 */
async function figuresOf(page) {
  await page.locator("details:has(figure.moving)").evaluateAll((all) => {
    for (const details of all) details.setAttribute("open", "");
  });
  for (const figure of await page.locator("figure.moving").all()) {
    await figure.locator(".screen > .stage > *").waitFor();
  }
  return page.locator("figure.moving").all();
}

/**
 * Runs in the page. Goes through every step, and lists whatever would spoil one for the reader.
 * @param {Element} figure
 */
function faultsOf(figure) {
  const [screen, slider] = [figure.querySelector(".screen"), figure.querySelector("input")];
  if (!screen || !slider) return ["it has no controls"];
  const frame = screen.getBoundingClientRect();
  const faults = new Set();
  for (let step = 1; step <= Number(slider.max); step++) {
    slider.value = String(step);
    slider.dispatchEvent(new Event("input"));
    if (!screen.querySelector("[aria-live]")?.textContent) faults.add(`step ${step} says nothing`);
    if (Math.abs(screen.getBoundingClientRect().height - frame.height) > 1)
      faults.add(`step ${step} moves the buttons`);
    if (figure.getAnimations({ subtree: true }).length > 0)
      faults.add(`step ${step} ignores reduced motion`);

    const texts = document.createTreeWalker(screen, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const { parentElement: parent, textContent: text } = texts.currentNode;
      const range = new Range();
      range.selectNode(texts.currentNode);
      const box = range.getBoundingClientRect();
      if (!parent || box.width === 0) continue;
      const scale = parent instanceof SVGGraphicsElement ? (parent.getScreenCTM()?.a ?? 1) : 1;
      if (scale * Number.parseFloat(getComputedStyle(parent).fontSize) < 10.9)
        faults.add(`"${text}" is too small`);
      if (box.left < frame.left || box.right > frame.right) faults.add(`"${text}" sticks out`);
      if (/undefined|NaN|\[object/.test(text ?? "")) faults.add(`it draws "${text}"`);
    }
  }
  return [...faults];
}

/**
 * Drags a finger across the middle of a figure's sentence.
 * @param {Locator} figure
 * @param {number} across
 */
async function swipe(figure, across) {
  const target = figure.locator(".screen > .sentence");
  await target.evaluate((element) =>
    element.scrollIntoView({ block: "center", behavior: "instant" }),
  );
  const box = (await target.boundingBox()) ?? assert.fail("the sentence is hidden");
  const [x, y] = [box.x + box.width / 2 - across / 2, box.y + box.height / 2];
  const finger = await figure.page().context().newCDPSession(figure.page());
  await finger.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  await finger.send("Input.dispatchTouchEvent", {
    type: "touchMove",
    touchPoints: [{ x: x + across, y }],
  });
  await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

test("the book has figures that move", () => assert.notEqual(withFigures.length, 0));

for (const path of withFigures) {
  test(`${path}: its figures answer finger, mouse, keyboard and printer`, async (t) => {
    const page = await open(t, path, { ...phone, reducedMotion: "reduce" });
    const [address, figures] = [page.url(), await figuresOf(page)];

    // Chromium takes a tap that comes just after a swipe for an attempt to stop a fling.
    for (const figure of figures) {
      await figure.getByLabel("Next step").tap();
      await settled(page);
      assert.equal(await stepOf(figure), 2);
    }
    for (const figure of figures) {
      await swipe(figure, -120);
      assert.equal(await stepOf(figure), 3);
      await swipe(figure, 120);
      assert.equal(await stepOf(figure), 2);
      assert.deepEqual(await figure.evaluate(faultsOf), [], "on a phone");
    }

    await page.setViewportSize({ width: 1280, height: 900 });
    await settled(page);
    for (const figure of figures) {
      const [last, sentence] = [await lastOf(figure), figure.locator("[aria-live]")];
      await figure.getByRole("slider").fill("1");
      const opening = await sentence.textContent();
      await figure.getByLabel("Next step").click();
      assert.equal(await stepOf(figure), 2);
      assert.notEqual(await sentence.textContent(), opening);
      await figure.getByLabel("Previous step").click();
      assert.equal(await sentence.textContent(), opening);

      const keys = [
        ["ArrowLeft", 1],
        ["ArrowRight", 2],
        ["End", last],
        ["ArrowRight", last],
        ["ArrowLeft", last - 1],
        ["Home", 1],
      ];
      for (const [key, step] of keys) {
        await page.keyboard.press(String(key));
        assert.equal(await stepOf(figure), step, `after ${key}`);
      }
      assert.deepEqual(await figure.evaluate(faultsOf), []);
    }
    assert.equal(page.url(), address, "a key or a swipe turned the page");

    await page.emulateMedia({ media: "print" });
    for (const figure of figures) {
      assert.ok(await figure.locator(".screen").isHidden());
      assert.ok(await figure.locator(".still > .stage > *").isVisible());
      const step = (await figure.getAttribute("data-still")) ?? "\\d+";
      assert.match(
        await figure.locator(".still > .sentence").innerText(),
        RegExp(`^Step ${step} of \\d+\\. \\S`),
      );
    }
  });
}

/**
 * Waits until the page has made room for a new width, and its figures have been drawn for that.
 * @param {Page} page
 */
function settled(page) {
  return page.evaluate(async () => {
    const frame = () => new Promise(requestAnimationFrame);
    await frame();
    await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
    for (let count = 0; count < 3; count++) await frame();
  });
}

const STEPPER = "ch04/stack-machine.html";

test("a figure plays to its end, and stops when it is told to", async (t) => {
  const page = await open(t, STEPPER, { base: folder });
  const [figure] = await figuresOf(page);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await figure.getByLabel("Play").click();
  await page.clock.runFor(12_000);
  await figure.getByLabel("Pause").click();
  const paused = await stepOf(figure);
  assert.ok(paused > 1 && paused < (await lastOf(figure)));
  await page.clock.runFor(60_000);
  assert.equal(await stepOf(figure), paused);

  await figure.getByRole("group").press("Space");
  await page.clock.runFor(60_000);
  assert.equal(await stepOf(figure), await lastOf(figure));
  assert.ok(await figure.getByLabel("Play").isVisible());
});

test("a value glides from where it was", async (t) => {
  const [figure] = await figuresOf(await open(t, STEPPER));
  const gliding = await figure.getByLabel("Next step").evaluate((button) => {
    button.dispatchEvent(new Event("click"));
    const values = [...document.querySelectorAll(".screen .slot > *")];
    return values
      .filter((value) => value.getAnimations().length > 0)
      .map((value) => value.textContent);
  });
  assert.deepEqual(gliding, ["3"]);
});

test("without JavaScript, a figure is a list of its sentences", async (t) => {
  const page = await open(t, STEPPER, { javaScriptEnabled: false });
  assert.match(await page.locator("figure.moving").innerText(), /iadd pops 9 and then 3/);
});

test("a chapter's page for printing shows stills, even on a screen", async (t) => {
  const page = await open(t, "ch04/print.html");
  const stills = await page.locator(".still > .stage > :visible").count();
  assert.equal(stills, countIn("ch04/print.html"));
  assert.equal(await page.locator(".moving > .screen:visible").count(), 0);
});
