/** The Fit tab in real browsers, held against the command line. */
import { readFileSync, writeFileSync } from 'node:fs';
import { parquetWriteBuffer } from 'hyparquet-writer';
import sirv from 'sirv';
import { expect } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { startUi, workplace } from '../cli/halfspace.js';
import { csvOf, noise, patients, recordsOf } from '../tables.js';
import { download, inBrowsers, press, serve } from './browser.js';
import { percent } from '../../src/core/layout.js';

const { path, run, shell } = workplace();
const { url, folder } = await startUi();

const saved = (name) => JSON.parse(readFileSync(path(name), 'utf8'));
const choose = (page, name) => page.getByRole('radio', { name: new RegExp(`^${name}`) }).check();
const textOf = (page, selector) => page.locator(selector).first().innerText();

async function give(page, name, content) {
  writeFileSync(path(name), content);
  await page.setInputFiles('input[type=file]', path(name));
  await page.getByRole('heading', { name }).waitFor();
}

/** JavaScript engines may differ in the last digit of a logarithm. The seal covers every digit. */
const rounded = (text) =>
  JSON.parse(text, (key, value) =>
    key === 'seal'
      ? undefined
      : typeof value === 'number'
        ? Number(Number(value.toFixed(12)).toPrecision(11))
        : value,
  );

/** The page's model, which must be the one that its command gives in a shell. */
async function fitBothWays(page) {
  await press(page, 'Fit');
  const text = await download(page, 'model.json');
  expect(shell(await textOf(page, '#shipping pre')).status).toBe(0);
  expect(rounded(text)).toEqual(rounded(readFileSync(path('model.json'))));
  writeFileSync(path('page.json'), text);
  expect(saved('page.json').rules).toEqual(saved('model.json').rules);
  return saved('page.json');
}

inBrowsers('the sample gives the same models and files as the command line', async (visit) => {
  const { page } = await visit(url);
  await press(page, 'Take the sample');
  const sample = readFileSync('node_modules/@observablehq/sample-datasets/penguins.csv');
  writeFileSync(path('penguins.csv'), sample);
  expect((await fitBothWays(page)).proof).toMatchObject({ loss: 29, status: 'optimal' });
  expect(await textOf(page, '#result h2')).toBe('Rule for sex Proven best');

  for (const [to, name] of [
    ['sql', 'model.sql'],
    ['onnx', 'model.onnx'],
  ]) {
    run(`export model.json --to ${to} --out ${name}`);
    expect(await download(page, name)).toEqual(readFileSync(path(name)));
  }
  run('report model.json penguins.csv --out report.html');
  expect(String(await download(page, 'report.html'))).toBe(readFileSync(path('report.html'), 'utf8'));

  await choose(page, 'Simplest');
  expect((await fitBothWays(page)).validation.candidates[0]).toMatchObject({ name: 'bands', chosen: true });
  await page.getByRole('cell', { name: 'logistic regression' }).waitFor();

  await choose(page, 'Network');
  await page.getByLabel('Predict').selectOption('species');
  await page.getByLabel('Read island as').selectOption('left out');
  const { columns, target } = await fitBothWays(page);
  expect([target, columns.map(({ name }) => name).includes('island')]).toEqual(['species', false]);
});

inBrowsers('a case is scored, and an edit costs what the command line counts, on a phone', async (visit) => {
  const { page } = await visit(url, { viewport: { width: 360, height: 700 } });
  await press(page, 'Take the sample');
  await press(page, 'Fit');
  // The rule is 450*culmen_depth_mm + body_mass_g <= 11889.5.
  await page.locator('#case').getByLabel('culmen_depth_mm').fill('18');
  await page.locator('#case').getByLabel('body_mass_g').fill('3800');
  await expect.poll(() => textOf(page, '#case .verdict b')).toBe('MALE');

  await page.locator('#edit input[type=number]').fill('12000');
  await page.locator('#edit table').waitFor();
  expect(await textOf(page, '#case .verdict b')).toBe('FEMALE');
  expect(await textOf(page, '#result h2')).toBe('Rule for sex Edited');
  writeFileSync(path('edited.json'), await download(page, 'model.json'));
  writeFileSync(path('birds.csv'), await download(page, 'penguins.csv'));
  const { errors } = JSON.parse(run('evaluate edited.json birds.csv --json').stdout);
  expect(errors).toBeGreaterThan(29);
  expect(await textOf(page, '#edit table')).toMatch(new RegExp(`errors\\s+29 \\S+\\s+${errors} `));

  await page.locator('.findings svg').first().waitFor();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await press(page, 'Undo all edits');
  await expect.poll(() => textOf(page, '#result h2')).toBe('Rule for sex Proven best');
});

inBrowsers('Stop keeps the best so far, by keyboard, from a static host under a path', async (visit) => {
  const files = sirv(folder);
  const host = await serve((request, response) => {
    request.url = request.url.replace(/^\/some\/path\/|^/, (start) => (start ? '/' : '/outside'));
    files(request, response);
  });
  const { page, asked } = await visit(`${host}some/path/`);
  await give(page, 'noise.csv', csvOf(recordsOf(noise(400, 30))));
  await choose(page, 'Rule');
  await page.getByText('More options').first().click();
  await page.locator('#fit--threads').fill('2');
  await page.getByLabel('Features per rule').fill('4');
  await page.keyboard.press('Enter');
  await page.locator('.race svg').waitFor();
  await expect.poll(() => String(asked()), { timeout: 30_000 }).toContain('/worker.browser');
  const shown = Number(await textOf(page, '.race b'));
  await page.keyboard.press('Space');

  writeFileSync(path('stopped.json'), await download(page, 'model.json'));
  const { proof } = saved('stopped.json');
  expect(proof).toMatchObject({ status: 'bounded', stopped: 'interrupt' });
  expect(proof.loss).toBeLessThanOrEqual(shown);
  expect(JSON.parse(run('evaluate stopped.json noise.csv --json').stdout).errors).toBe(proof.loss);
  expect(await textOf(page, '#result h2')).toBe('Rule for y Best so far');
});

inBrowsers('each fault has its message beside its cause, and can be mended there', async (visit) => {
  const { page } = await visit(url);
  await give(page, 'broken.csv', 'a,b,y\n1,2,no\n3,"4,yes\n');
  expect(`halfspace: ${await textOf(page, '.problem')}\n`).toBe(run('fit broken.csv').stderr);

  const rows = patients(80).map(({ dose, sick }, at) => ({ day: `0${1 + (at % 9)}/02/2024`, dose, sick }));
  await give(page, 'days.csv', csvOf(rows));
  const day = page.getByRole('row', { name: /^day/ });
  await day.getByRole('button', { name: 'Date order' }).first().click();
  await page.locator(':focus').selectOption('dmy');
  await day.getByRole('alert').waitFor({ state: 'detached' });

  await choose(page, 'Network');
  await page.getByLabel('Most rules').fill('few');
  await press(page, 'Fit');
  expect(await textOf(page, '.field:has(#fit--max-rules) :focus')).toMatch(
    /“Most rules or items” must be .* "few"/,
  );
  await page.getByLabel('Most rules').fill('2');
  await fitBothWays(page);
  expect(run('verify page.json days.csv').status).toBe(0);

  await choose(page, 'Checklist');
  await page.getByText('The settings have changed').waitFor();
  await page.getByText('More options').first().click();
  for (const name of ['day', 'dose']) await page.locator('#fit--require').selectOption(name);
  await page.getByLabel('Most rules or items').fill('1');
  await page.keyboard.press('Enter');
  expect(await textOf(page, '.problem:focus')).toContain('cannot be met');
  expect(await page.locator('#result').count()).toBe(0);
});

inBrowsers('a dropped workbook and a Parquet file give the model of the command line', async (visit) => {
  const { page } = await visit(url);
  const rows = patients(60).map(({ dose, ward, sick }) => ({ dose, ward, sick }));
  const names = Object.keys(rows[0]);
  const book = await writeWorkbook([
    { sheet: 'Ward', data: [names, ...rows.map(Object.values)] },
    { sheet: 'Log', data: [['entry', 'late'], ...Array.from({ length: 100 }, (_, at) => [at, at % 2])] },
  ]).toBuffer();
  writeFileSync(path('my ward.xlsx'), book);
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(bytes)], 'my ward.xlsx'));
    return transfer;
  }, Array.from(book));
  await page.dispatchEvent('.drop', 'drop', { dataTransfer });
  await page.getByText('How to read it').click();
  await page.getByLabel('Read entry as').selectOption('left out');
  await page.locator('#fit--sheet').fill('Ward');
  await choose(page, 'Checklist');
  const { rules } = await fitBothWays(page);

  const columnData = names.map((name) => ({ name, data: rows.map((row) => row[name]) }));
  await give(page, 'ward.parquet', new Uint8Array(parquetWriteBuffer({ columnData })));
  await choose(page, 'Checklist');
  expect((await fitBothWays(page)).rules).toEqual(rules);
});

inBrowsers('names and levels stay text, on the page and in its command', async (visit) => {
  const tag = '<img src=x onerror=alert(1)>';
  const aside = `it's, "$(touch ran)" ${tag}`;
  const rows = patients(120).map(({ age, dose, ward, sick }) => [dose, tag + ward, age, tag + sick]);
  const header = [tag, `</svg>${tag}`, `"${aside.replaceAll('"', '""')}"`, `-${tag}`];
  const { page } = await visit(url);
  await give(page, `${tag}.csv`, [header, ...rows].join('\n'));
  await page.getByLabel(`Read ${aside} as`).selectOption('left out');
  await choose(page, 'Scorecard');
  await fitBothWays(page);
  await page.locator('#edit input[type=number]').fill('1.25');
  await page.locator('#edit table').waitFor();
  await page.locator('.findings[aria-busy=false] svg').first().waitFor();

  for (const part of ['.columns', '.model', '#case', '#edit', '.findings', '#shipping'])
    expect(await textOf(page, part)).toContain(tag);
  expect(await page.locator('main img').count()).toBe(0);
  expect(shell('test -e ran').status).toBe(1);
});

for (const kind of ['Rule', 'Checklist', 'Network'])
  inBrowsers(`a ${kind} scores levels, percentages and codes as predict does`, async (visit) => {
    const sizes = ['small', 'medium', 'large', 'huge'];
    const rows = patients(300).map(({ age, dose, stay }, at) => ({
      size: sizes[at % 4],
      share: `${Math.round(20 * dose)}%`,
      age: at % 9 ? (age ?? '') : 'refused',
      sick: stay + 1.5 * (at % 4) + (at % 9 ? 0 : 3) > 2.5 ? 'yes' : 'no',
    }));
    const { page } = await visit(url);
    await give(page, 'coded.csv', csvOf(rows));
    await page.getByText('How to read it').click();
    await page.locator('#fit--header').fill('1');
    await page.locator('#fit--ordered').fill(`size=${sizes}`);
    await page.locator('#fit--special').fill('age=refused');
    await choose(page, kind);
    await page.getByText('More options').first().click();
    if (kind === 'Rule') await page.getByLabel('Features per rule').fill('3');
    else await page.getByLabel('Most rules or items').fill(kind === 'Network' ? '6' : '4');
    await fitBothWays(page);

    const form = page.locator('#case');
    const cases = [
      { size: 'huge', share: '0.5%', age: '70' },
      { size: 'small', share: '90%', age: 'refused' },
      { size: '', share: '', age: '' },
    ];
    const { predictions } = JSON.parse(run('predict page.json - --json --reasons 5', csvOf(cases)).stdout);
    for (const [at, { size, share, age }] of cases.entries()) {
      await form.getByLabel(/^size/).selectOption({ value: size });
      await form.getByLabel('share (%)').fill(share.replace('%', ''));
      await form.getByLabel('Special code for age').selectOption({ value: age === 'refused' ? age : '' });
      if (age !== 'refused') await form.getByLabel(/^age/).fill(age);
      const { prediction, probability, score, reasons } = predictions[at];
      await expect.poll(() => textOf(page, '#case .verdict b')).toBe(prediction);
      expect(await textOf(page, '#case .verdict')).toContain(percent(probability));
      const lines = await form.locator('.reasons td:last-child').allInnerTexts();
      if (kind !== 'Network') expect(await form.getByText('✓ holds').count()).toBe(score);
      else
        expect(lines.slice(0, reasons.length + 1)).toEqual([
          'the average case',
          ...reasons.map(({ text }) => text),
        ]);
    }
    if (kind !== 'Checklist') return;

    const menu = page.locator('#edit select').first();
    await menu.selectOption({
      label: await menu.locator('option', { hasText: /^size/ }).first().innerText(),
    });
    await page
      .locator('#edit')
      .getByLabel(/^size >/)
      .selectOption({ label: 'small' });
    await page.locator('#edit table').waitFor();
    expect(String(await download(page, 'model.txt'))).toMatch(/size >=? small/);
  });
