/** Whether a page, as it stands, can be read by everyone and used by keyboard. */
import axe from 'axe-core';
import { expect } from 'vitest';

/** What axe-core finds: contrast, labels, roles, landmarks, and what the keyboard cannot reach. */
async function violations(page) {
  await page.evaluate(axe.source);
  const found = await page.evaluate(async () => {
    const options = { resultTypes: ['violations'], preload: false };
    return (await globalThis.axe.run(options)).violations;
  });
  return found.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
  );
}

/** Runs in the page. axe-core cannot tell whether a control shows that it has the focus. */
function unmarkedControls() {
  const look = (element) => {
    const { outlineStyle, outlineWidth, outlineColor, boxShadow } = getComputedStyle(element);
    return [boxShadow, outlineStyle === 'none' ? '' : outlineWidth + outlineColor];
  };
  const looks = (control) => String([control, control.closest('label') ?? control].map(look));
  const focused = document.activeElement;
  focused.blur();
  const unmarked = [...document.querySelectorAll('body *')].filter((control) => {
    if (control.tabIndex < 0) return false;
    const before = looks(control);
    control.focus({ preventScroll: true, focusVisible: true });
    const isUnmarked = document.activeElement === control && looks(control) === before;
    control.blur();
    return isUnmarked;
  });
  focused.focus({ preventScroll: true });
  return unmarked.map((control) => `focus-visible at ${control.cloneNode().outerHTML}`);
}

/** Each fault as a line that starts with the name of its rule. Every control gets the focus, and loses it again. */
export async function accessibilityFaults(page) {
  return [...(await violations(page)), ...(await page.evaluate(unmarkedControls))];
}

export async function expectAccessible(page) {
  expect(await accessibilityFaults(page)).toEqual([]);
}
