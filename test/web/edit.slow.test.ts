/** The Fit tab from a model to its files, in real browsers: one model is behind all that shows and all that is saved. */
import { writeFileSync } from 'node:fs';
import { expect } from 'vitest';
import { csvOf, patients } from '../tables.js';
import { download, inBrowsers, press } from './browser.js';
import { choose, expectSound, expectWords, field, go, openBench, rounded, unfold } from './workbench.js';

const { url, path, run, read, give, fit, keep } = await openBench();

const visitsOf = (rows, seed) =>
  patients(rows, seed).map(({ age, dose, ward, sick }) => ({ age, dose, ward, sick }));
const [visits, later] = [visitsOf(200, 0), visitsOf(120, 1)];
writeFileSync(path('visits.csv'), csvOf(visits));
const OPTIONS = '--model scorecard --max-rules 4 --cuts dose=1.5,3 --cuts age=50';
const printed = run(`fit visits.csv ${OPTIONS} --out fitted.json`).stdout;
const json = (line, input?) => JSON.parse(run(`${line} --json`, input).stdout);

/** Presses Tab until the control of this name has the focus. */
async function tabTo(page, name, key = 'Tab') {
  const focusedName = () =>
    page.evaluate(() => {
      const focused = document.activeElement as HTMLInputElement;
      return focused.ariaLabel ?? (focused.labels?.[0] ?? focused).textContent.trim();
    });
  for (let presses = 0; !(await focusedName()).startsWith(name); presses++) {
    expect(presses, `the presses that lead to ${name}`).toBeLessThan(40);
    await page.keyboard.press(key);
  }
}

inBrowsers('a card is ticked, edited, cut off and tested on a phone, as the command would', async (visit) => {
  const { page } = await visit(url, { viewport: { width: 360, height: 700 } });
  await give(page, 'visits.csv', csvOf(visits));
  await go(page, 'Question');
  await choose(page, 'Scorecard');
  await field(page, 'Most rules or items').fill('4');
  await unfold(page, 'More options');
  await field(page, 'Column of line 1 of Your own edges').selectOption('dose');
  await field(page, 'Your own edges').fill('1.5,3');
  await field(page, 'Column of line 2 of Your own edges').selectOption('age');
  await field(page, 'Line 2 of Your own edges').fill('50');
  await fit(page);
  await expectWords(page, '#card h2').toContain('Proven best');
  await expectWords(page, '#quality').toContain('held out');

  await press(page, 'Edit the card');
  await page.getByLabel('Start of dose: 3 or more').fill('3,5');
  await page.getByLabel('Points for dose: 3.5 or more').fill('11');
  await page.locator('.histogram').click({ position: { x: 200, y: 60 } });
  const cutoff = Number(await field(page, 'Cutoff').inputValue());
  const text = printed
    .replace('to under 3 ', 'to under 3.5 ')
    .replace(/3 or more +\d+/, '3.5 or more  11')
    .replace(/total is \d+ or more/, `total is ${cutoff} or more`);
  writeFileSync(path('card.txt'), text);
  run('evaluate card.txt visits.csv --out card.json');
  const { loss, auc, logLoss } = json('evaluate card.json visits.csv');
  const { predictions } = json('predict card.json visits.csv');
  const count = (sick, answer) =>
    visits.filter((row, at) => row.sick === sick && predictions[at].prediction === answer).length;
  await expectWords(page, '.counts').toMatch(
    RegExp(
      `^Caught ${count('yes', 'yes')} .* Missed ${count('yes', 'no')} .* False alarms ${count('no', 'yes')} `,
    ),
  );
  const short = (value) => Number(value.toPrecision(4));
  const optimum = JSON.parse(read('fitted.json')).proof.loss;
  await expectWords(page, '.dock').toContain(`Loss now ${short(loss)} Proven optimum ${short(optimum)}`);
  await expectWords(page, '#quality').toMatch(
    RegExp(`AUC \\S+ ${auc.toFixed(3)} log loss \\S+ ${short(logLoss)} `),
  );
  await expectWords(page, '#model-tab').not.toMatch(/Proven best|held out|This is the best/);
  await expectSound(page);

  await press(page, 'Score a case');
  for (const band of ['dose: 3.5 or more', 'age: under 50', 'ward: C']) await choose(page, band);
  const [answer] = json('predict card.json - --reasons 1', 'age,dose,ward\n30,4,C\n').predictions;
  await expectWords(page, '.dock').toContain(
    `Total ${answer.score} Probability that sick is yes ${(100 * answer.probability).toFixed(1)}% Prediction ${answer.prediction}`,
  );

  await go(page, 'Check');
  await press(page, 'Validate');
  const heldOut = json(`validate visits.csv ${OPTIONS}`).models.at(-1).score.mean;
  await expectWords(page, '#validation .verdict').toContain(
    `before the edits, on unseen rows ${heldOut.toFixed(3)}`,
  );
  await press(page, 'Verify');
  await expectWords(page, '#verification .verdict').toBe(
    run('verify card.json visits.csv').stdout.split('\n')[0],
  );
  await expectWords(page, '#report').toContain(`log loss ${short(logLoss)}`);
  await expectSound(page);

  await go(page, 'New cases');
  await give(page, 'later.csv', csvOf(later), 'Choose new cases');
  await field(page, 'Reasons').fill('2');
  await field(page, 'Subgroups by').selectOption('ward');
  const [group] = json('evaluate card.json later.csv --by ward').groups;
  await expectWords(page, '#evaluation').toMatch(
    RegExp(` ${group.level} ${group.rows} \\S+ ${group.auc.toFixed(2)} `),
  );
  const shorter = (csv) => String(csv).replace(/\d\.\d{12,}/g, (digits) => Number(digits).toFixed(9));
  expect(shorter(await download(page, 'predictions.csv'))).toBe(
    shorter(run('predict card.json later.csv --reasons 2 --keep age,dose,ward,sick').stdout),
  );
  await expectSound(page);

  await keep(page);
  expect(rounded(read('page.json'))).toEqual(rounded(read('card.json')));
  await go(page, 'Model');
  await press(page, 'Undo');
  await expect
    .poll(() => field(page, 'Cutoff').inputValue())
    .toBe(String(JSON.parse(read('fitted.json')).output.needed));
  await press(page, 'Undo all');
  await keep(page);
  expect(rounded(read('page.json'))).toEqual(rounded(read('fitted.json')));
  expect(await page.locator('.claims').count()).toBe(0);
});

inBrowsers(
  'by keyboard alone, an unfinished edit blocks every download, and a finished one is in each',
  async (visit) => {
    const { page } = await visit(url);
    const { keyboard } = page;
    const pressOn = async (name, key?) => (await tabTo(page, name, key), keyboard.press('Enter'));
    await give(page, 'visits.csv', csvOf(visits));
    await page.locator('.columns').waitFor();
    await pressOn('Next: Question');
    await page.locator('#question-tab:focus').waitFor();
    await tabTo(page, 'Simplest');
    for (let kind = 0; kind < 3; kind++) await keyboard.press('ArrowDown');
    await tabTo(page, 'Features per rule');
    await keyboard.type('1');
    await keyboard.press('Enter');
    await page.locator('#model-tab:focus #threshold [type=range]:enabled').waitFor();

    const fitted = Number(await field(page, 'Threshold').inputValue());
    await tabTo(page, 'Slide the threshold');
    await keyboard.press('ArrowRight');
    const next = Math.min(...visits.map(({ dose }) => dose).filter((dose) => dose > fitted));
    await expectWords(page, '#card .lead').toMatch(RegExp(`dose >=? ${next}$`));
    await tabTo(page, 'Threshold', 'Shift+Tab');
    await keyboard.press('Control+a');
    await keyboard.press('Delete');
    await expectWords(page, '#card h2').toBe('Rule for sick Unfinished edit');
    await page.locator('#card .lead').waitFor({ state: 'hidden' });
    await pressOn('Download', 'Shift+Tab');
    await expectWords(page, '#files .problem').toContain('An edit is unfinished');
    expect(await page.locator('#files .download:enabled').count()).toBe(0);

    await pressOn('Finish it');
    await page.locator('[aria-invalid=true]:focus').waitFor();
    await keyboard.type('1.25');
    await pressOn('Download', 'Shift+Tab');
    expect(String(await download(page, 'model.txt'))).toMatch(/dose >=? 1\.25\n/);
    expect(String(await download(page, 'model.py'))).toContain('1.25');
    expect(String(await download(page, 'report.html'))).toMatch(/dose &#62;=? 1\.25</);
    await expectWords(page, '#files h2').toBe('Rule for sick Edited');
  },
);

inBrowsers('a printed card opens, and is edited only beside its training table', async (visit) => {
  const { page } = await visit(url);
  await give(page, 'notes.txt', 'Nothing here', 'Open a saved model');
  await expectWords(page, '.problem').toContain('notes.txt');
  const edited = printed.replace(/3 or more +\d+/, '3 or more  11');
  await give(page, 'card.txt', edited);
  await expectWords(page, '#card h2').toMatch(/^Scorecard .* Edited, and not measured$/);
  await expectWords(page, '#card').toMatch(/cannot be edited here.*probabilities were measured before/);
  await expectSound(page);

  await go(page, 'Table');
  await give(page, 'later.csv', csvOf(later));
  await expectWords(page, '#table-tab h2').toContain('120 rows');
  await go(page, 'Model');
  await expectWords(page, '#card').toContain('This is not the table that it was fitted to');
  await go(page, 'Table');
  await give(page, 'visits.csv', csvOf(visits));
  await expectWords(page, '#table-tab h2').toContain('200 rows');
  await go(page, 'Model');
  await page.getByRole('button', { name: 'Edit the card' }).waitFor();
  await keep(page);
  run('evaluate card.txt visits.csv --out card.json');
  expect(rounded(read('page.json'))).toEqual(rounded(read('card.json')));

  await go(page, 'Table');
  await give(page, 'saved.json', read('fitted.json'));
  await expectWords(page, '#card h2').toContain('Proven best');
  await field(page, 'Cutoff').fill('1');
  await go(page, 'Table');
  await give(page, 'notes.txt', 'Nothing here', 'Open a saved model');
  await expectWords(page, '.problem:focus').toContain('notes.txt');
  expect((await keep(page)).output.needed).toBe(1);
  await go(page, 'New cases');
  await give(page, 'new.csv', 'ward,dose,age\nC,4,\n', 'Choose new cases');
  await page.locator('#predictions').getByRole('cell', { name: 'yes' }).waitFor();
});

inBrowsers(
  'a warning leads to its own column, and the files say that they await a new fit',
  async (visit) => {
    const { page } = await visit(url);
    const leaking = visits.map(({ sick, ...row }) => ({ ...row, treated: sick, sick }));
    await give(page, 'leaking.csv', csvOf(leaking));
    await go(page, 'Question');
    await choose(page, 'Checklist');
    await field(page, 'Most rules or items').fill('2');
    await choose(page, 'Catch most positives');
    await fit(page);
    await page.locator('#card').getByRole('button', { name: 'Read as: left out' }).click();
    expect(await page.locator('select:focus').getAttribute('aria-label')).toBe('Read treated as');
    await page.locator('select:focus').selectOption('left out');
    await go(page, 'Download');
    await expectWords(page, '#fit-tab').toContain('The settings have changed since the last fit');

    await go(page, 'Question');
    await fit(page);
    await expectWords(page, '#fit-tab').not.toMatch(/settings have changed|treated/);
    // With no recall left to hold, the saved loss counts misses too. The one beside the optimum must not.
    await field(page, 'Threshold').fill('1000');
    await field(page, 'Cutoff').fill('2');
    await expectWords(page, '.dock').toMatch(/^False alarms now \d+ Proven optimum/);
  },
);
