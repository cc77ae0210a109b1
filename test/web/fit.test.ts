/** The Fit tab from a file to a model, in real browsers, held against the command line. */
import { writeFileSync } from 'node:fs';
import { parquetWriteBuffer } from 'hyparquet-writer';
import sirv from 'sirv';
import { expect } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { csvOf, noise, patients, planted, recordsOf } from '../tables.js';
import { download, inBrowsers, press, serve } from './browser.js';
import { choose, expectSound, expectWords, field, go, openBench, textOf, unfold } from './workbench.js';

const { url, folder, path, run, shell, read, give, fit, keep, fitBothWays } = await openBench();

inBrowsers('the sample gives the same model and files as the command line', async (visit) => {
  const { page } = await visit(url);
  await expectSound(page);
  await press(page, 'Take the sample');
  await page.locator('.columns').waitFor();
  await unfold(page, 'Missing values and other codes');
  await expectSound(page);
  await go(page, 'Question');
  await unfold(page, 'More options');
  await expectSound(page);
  await fit(page);
  await go(page, 'Download');
  writeFileSync(path('penguins.csv'), await download(page, 'penguins.csv'));
  await go(page, 'Question');
  expect((await fitBothWays(page)).validation.candidates.some(({ chosen }) => chosen)).toBe(true);

  run('export model.json --to sql --out model.sql');
  expect(String(await download(page, 'model.sql'))).toBe(read('model.sql'));
  run('report model.json penguins.csv --out report.html');
  // The last digit of an exponential can move a mark by a hundredth of a pixel.
  const words = (report) => String(report).replace(/<[^>]*>/g, '');
  expect(words(await download(page, 'report.html'))).toBe(words(read('report.html')));
  await expectSound(page);
  await page.goBack();
  await unfold(page, 'Why this kind of model');
  await page.getByRole('rowheader', { name: 'logistic regression' }).waitFor();
  await expectSound(page);
});

inBrowsers('Stop keeps the best so far, from threads, on a static host under a path', async (visit) => {
  const files = sirv(folder);
  const host = await serve((request, response) => {
    request.url = request.url.replace(/^\/some\/path\/|^/, (start) => (start ? '/' : '/outside'));
    files(request, response);
  });
  const { page, asked } = await visit(`${host}some/path/`);
  await give(page, 'noise.csv', csvOf(recordsOf(noise(400, 30))));
  await go(page, 'Question');
  await choose(page, 'Rule');
  await unfold(page, 'More options');
  await field(page, 'Threads').fill('2');
  await field(page, 'Features per rule').fill('4');
  await page.keyboard.press('Enter');
  await page.locator('.race svg').waitFor();
  await expect.poll(() => String(asked()), { timeout: 30_000 }).toContain('/worker.browser');
  const shown = Number(await textOf(page, '.race b'));
  await page.locator('[aria-disabled=false]:focus').press('Space');

  await expectWords(page, '#card h2').toBe('Rule for y Best so far');
  const { proof } = await keep(page);
  expect(proof).toMatchObject({ status: 'bounded', stopped: 'interrupt' });
  expect(proof.loss).toBeLessThanOrEqual(shown);
  expect(JSON.parse(run('evaluate page.json noise.csv --json').stdout).errors).toBe(proof.loss);
  await go(page, 'Check');
  await expectWords(page, '#report').toContain('The search of sizes 1 to 3 did not finish');
});

inBrowsers(
  'the default fit of a large table shares its work, and gives the model of the command line',
  async (visit) => {
    const { page, asked } = await visit(url);
    await give(
      page,
      'large.csv',
      csvOf(planted(21_000, ({ a, b }, random) => +(a + b + 60 * random() > 130))),
    );
    await go(page, 'Question');
    await unfold(page, 'More options');
    await field(page, 'Threads').fill('2');
    await fitBothWays(page);
    expect(String(asked())).toContain('/worker.browser');
  },
);

inBrowsers('each fault has its message beside its cause, and can be mended there', async (visit) => {
  const { page } = await visit(url);
  await give(page, 'broken.csv', 'a,b,y\n1,2,no\n3,"4,yes\n');
  expect(`halfspace: ${await textOf(page, '.problem')}\n`).toBe(run('fit broken.csv').stderr);
  await give(page, 'scan.png', Buffer.from('\x89PNG\r\n\x1a\n\0\0', 'latin1'));
  await expectWords(page, '.problem').toContain('this is a picture');

  await give(page, 'well.csv', 'a,y\n1,no\n2,no\n3,no\n');
  await go(page, 'Question');
  await press(page, 'Fit');
  await expectWords(page, '.problem:focus').toContain('there is nothing to learn');

  const rows = patients(80).map(({ dose, sick }, at) => ({ day: `0${1 + (at % 9)}/02/2024`, dose, sick }));
  await go(page, 'Table');
  await give(page, 'days.csv', csvOf([...rows, { day: '', dose: 'unknown', sick: '' }]));
  await expectWords(page, '#table-tab h2').toContain('days.csv 81 rows');
  await go(page, 'Question');
  await choose(page, 'Checklist');
  await press(page, 'Fit');
  await page.locator('.problem:focus').getByRole('button', { name: 'Date order' }).first().click();
  await page.locator('select:focus').selectOption('dmy');
  await page.getByRole('cell', { name: '2024-02-03' }).waitFor();
  expect(await page.locator('#table-tab .problem').count()).toBe(0);

  await go(page, 'Question');
  await field(page, 'Most rules or items').fill('few');
  await press(page, 'Fit');
  await expectWords(page, '.problem:focus').toMatch(/“Most rules or items” must be .* "few"/);
  await field(page, 'Most rules or items').fill('2');
  await choose(page, 'Catch most positives');
  await field(page, 'Share to catch').fill('0,8');
  const { proof, training } = await fitBothWays(page);
  expect([proof.minRecall, training.rows]).toEqual([0.8, 80]);
  await go(page, 'Model');
  const { cuts } = proof.cuts.find(({ column }) => column === 'dose');
  await expectWords(page, '#proof').toContain(`dose: ${cuts.join(', ')}`);
  await expectSound(page);

  await go(page, 'Question');
  await unfold(page, 'More options');
  for (const name of ['day', 'dose']) await field(page, 'Must use').selectOption(name);
  await field(page, 'Most rules or items').fill('1');
  await page.keyboard.press('Enter');
  await expectWords(page, '.problem:focus').toContain('cannot be met');
  expect(await page.locator('#card').count()).toBe(0);
});

inBrowsers('a sheet is chosen from a list, and starts afresh', async (visit) => {
  const { page } = await visit(url);
  const rows = patients(60).map(({ dose, ward, sick }) => ({ dose, ward, sick }));
  const names = Object.keys(rows[0]);
  const log = Array.from({ length: 100 }, (_, at) => [at % 7, at % 3, at % 2 ? 'yes' : 'no']);
  const book = await writeWorkbook([
    { sheet: 'Ward', data: [names, ...rows.map(Object.values)] },
    { sheet: 'Log', data: [['entry', 'grade', 'sick'], ...log] },
  ]).toBuffer();
  writeFileSync(path('my ward.xlsx'), book);
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(bytes)], 'my ward.xlsx'));
    return transfer;
  }, Array.from(book));
  await page.dispatchEvent('.drop', 'drop', { dataTransfer });
  await expectWords(page, '#table-tab h2').toBe('my ward.xlsx sheet “Log”, 100 rows, 3 columns');
  await field(page, 'Read grade as').selectOption('category');
  await go(page, 'Question');
  await field(page, 'Outcome').selectOption('grade');
  await page.getByText('3 labels: 0 (34 rows)').waitFor();
  await field(page, 'Outcome').selectOption('sick');
  await field(page, 'Positive label').selectOption('no');
  await go(page, 'Table');
  await field(page, 'Sheet').selectOption('Ward');
  await expectWords(page, '#table-tab h2').toContain('sheet “Ward”');
  await go(page, 'Question');
  await choose(page, 'Checklist');
  const { rules, output } = await fitBothWays(page);
  expect(output.labels).toEqual(['no', 'yes']);
  await go(page, 'Model');
  await page.locator('#card').getByRole('checkbox').first().check();
  await expectWords(page, '#card .verdict').toContain(`${(100 * output.risks[1]).toFixed(1)}%`);
  await expectSound(page);

  const columnData = names.map((name) => ({ name, data: rows.map((row) => row[name]) }));
  await go(page, 'Table');
  await give(page, 'ward.parquet', new Uint8Array(parquetWriteBuffer({ columnData })));
  await expectWords(page, '#table-tab h2').toContain('ward.parquet 60 rows');
  await go(page, 'Question');
  await choose(page, 'Checklist');
  await fit(page);
  expect((await keep(page)).rules).toEqual(rules);
});

inBrowsers('Construct and a tight proof suit a target in dollars', async (visit) => {
  const { page } = await visit(url);
  await give(page, 'prices.csv', csvOf(planted(60, ({ a, b }) => 1000 * (1 + 2 * +(a > 50) + +(b > 30)))));
  await go(page, 'Question');
  await choose(page, 'Network');
  await field(page, 'Features per rule').fill('1');
  for (const goal of ['Construct', 'Tight proof']) {
    await go(page, 'Question');
    await choose(page, goal);
    expect((await fitBothWays(page)).training.quality.r2).toBeGreaterThan(0.85);
  }
});

inBrowsers(
  'codes and an order are given column by column, and a case is scored as by predict',
  async (visit) => {
    const sizes = ['small', 'medium', 'large', 'huge'];
    const rows = patients(300).map(({ age, dose, stay }, at) => ({
      size: sizes[at % 4],
      share: `${Math.round(20 * dose)}%`,
      age: at % 9 ? (age ?? '') : 'refused',
      sick: stay + 1.5 * (at % 4) + (at % 9 ? 0 : 3) > 2.5 ? 'yes' : 'no',
    }));
    const { page } = await visit(url);
    await give(page, 'coded.csv', csvOf(rows));
    await unfold(page, 'Header, rows');
    await field(page, 'Header row').fill('1');
    await page.locator('.columns').waitFor();
    await unfold(page, 'Missing values and other codes');
    await field(page, 'Column of line 1 of Special codes').selectOption('age');
    await field(page, 'Special codes').fill('refused');
    await page.getByRole('cell', { name: 'code refused' }).waitFor();
    await field(page, 'Column of line 1 of Order of levels').selectOption('size');
    expect((await field(page, 'Order of levels').inputValue()).split(',').sort()).toEqual(sizes.toSorted());
    await field(page, 'Order of levels').fill(String(sizes));
    await go(page, 'Question');
    await choose(page, 'Network');
    await field(page, 'Most rules or items').fill('6');
    await fitBothWays(page);

    await go(page, 'Model');
    const cases = [
      { size: 'huge', share: '0.5%', age: '70' },
      { size: 'small', share: '90%', age: 'refused' },
      { size: '', share: '', age: '' },
    ];
    const { predictions } = JSON.parse(run('predict page.json - --json --reasons 5', csvOf(cases)).stdout);
    for (const [at, { size, share, age }] of cases.entries()) {
      const form = page.locator('#case');
      await form.getByLabel(/^size/).selectOption({ value: size });
      await form.getByLabel('share (%)').fill(share.replace('%', '').replace('.', ','));
      await form.getByLabel(/^age/).fill(age);
      const { prediction, probability, reasons } = predictions[at];
      await expectWords(page, '#case .verdict').toContain(
        `${(100 * probability).toFixed(1)}% Prediction ${prediction}`,
      );
      const lines = await form.locator('.reasons td:last-child').allInnerTexts();
      expect(lines.slice(1, reasons.length + 1)).toEqual(reasons.map(({ text }) => text));
    }
    await expectSound(page);
  },
);

inBrowsers(
  'names and levels stay text, on the page, in its command and in its predictions',
  async (visit) => {
    const tag = '<img src=x onerror=alert(1)>';
    const aside = `=it's, "$(touch ran)" ${tag}`;
    const rows = patients(120).map(({ dose, ward, sick }) => [
      dose,
      tag + ward,
      '@SUM(A1)',
      `=${tag}${sick}`,
    ]);
    const header = [tag, `</svg>${tag}`, `"${aside.replaceAll('"', '""')}"`, `-${tag}`];
    const table = [header, ...rows].join('\n');
    const { page } = await visit(url);
    await give(page, `${tag}.csv`, table);
    await field(page, `Read ${aside} as`).selectOption('left out');
    await go(page, 'Question');
    await choose(page, 'Scorecard');
    await field(page, 'Most rules or items').fill('3');
    await fitBothWays(page);
    await go(page, 'New cases');
    await give(page, 'new.csv', table, 'Choose new cases');
    await field(page, 'Subgroups by').selectOption(`</svg>${tag}`);
    await page.locator('#evaluation').getByText('with 95% intervals', { exact: false }).first().waitFor();
    const csv = String(await download(page, 'predictions.csv'));
    expect(csv).toContain(",'@SUM(A1),'=<img");
    expect(csv).not.toMatch(/(^|,)"?[=@-]/m);

    for (const part of ['.columns', '.sheet', '#cutoff', '#predictions', '#evaluation .findings', '#command'])
      expect(await page.locator(part).textContent()).toContain(tag);
    expect(await page.locator('main img').count()).toBe(0);
    expect(shell('test -e ran').status).toBe(1);
  },
);
