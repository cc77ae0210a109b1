import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { groetzsch, mycielskian, petersen } from '../hardness/naive.js';
import { workplace } from './halfspace.js';

const { path, run, start } = workplace();
const dimacs = ({ vertices, edges }) =>
  [`p edge ${vertices} ${edges.length}`, ...edges.map((edge) => `e ${edge.join(' ')}`)].join('\r\n');
writeFileSync(path('petersen.col'), dimacs(petersen));
writeFileSync(path('hard.col'), dimacs(mycielskian(mycielskian(mycielskian(groetzsch)))));

function json(line, input?) {
  const { status, stdout } = run(`hardness ${line} --json`, input);
  expect(status).toBe(0);
  return JSON.parse(stdout);
}

test('a reduced graph goes through a pipe to its decider, and a no exits with 0', () => {
  const cover = run('hardness reduce vertex-cover petersen.col').stdout;
  expect(cover).toMatch(/^x1,.*,x20,label\n([01,]{41}\n){40}$/);
  expect([5, 6].map((errors) => json(`fit - --errors ${errors}`, cover).answer)).toEqual([false, true]);
  const colouring = run('hardness reduce colouring -', petersen.edges.join('\n')).stdout;
  expect([2, 3].map((units) => json(`consistent - --units ${units}`, colouring).answer)).toEqual([
    false,
    true,
  ]);
});

test("Theorem 25.4's sample goes through a pipe too", () => {
  const options = '--output threshold --units 3';
  const answers = ['1 2\n2 3\n3 1', '1 2\n2 3\n3 1\n4 1\n4 2\n4 3'].map(
    (edges) =>
      json(`consistent - ${options}`, run(`hardness reduce colouring - ${options}`, edges).stdout).answer,
  );
  expect(answers).toEqual([true, false]);
});

test('the other commands print the keys that scripts rely on', () => {
  expect(json('solve vertex-cover petersen.col --seed 1 --threads 2')).toMatchObject({
    size: 6,
    cover: { length: 6 },
  });
  expect(json('solve colouring petersen.col')).toMatchObject({ size: 3, colours: { length: 10 } });
  expect(json('dichotomies - --fan-in 1', 'a,b\n0,0\n0,1\n1,0\n1,1\n').count).toBe(6);
  expect(json('samples --features 10 --fan-in 2 --epsilon 0.1 --delta 0.05').value).toBe(104612);
});

test("a user's names stay text on the terminal", () => {
  const { stdout } = run('hardness fit -', 'a\x1b[2J,y\n0,0\n1,1\n');
  expect(stdout).toContain('"a\\u001b[2J" >= 1');
  expect(run('hardness solve vertex-cover -', 'a \x1b[2J\nb \x1b[2J').stdout).toContain('"\\u001b[2J"');
});

test('a self-loop exits with 2 and names its line', () => {
  expect(run('hardness solve colouring -', 'p edge 2 1\ne 2 2\n')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: 'halfspace: Standard input, line 2: vertex 2 is joined to itself. Remove this self-loop.\n',
  });
});

test('Ctrl-C returns the best colouring so far', async () => {
  const child = start('hardness solve colouring hard.col --json');
  let printed = '';
  child.stdout.on('data', (chunk) => (printed += chunk));
  await once(child.stderr, 'data');
  child.kill('SIGINT');
  expect(await once(child, 'close')).toEqual([0, null]);
  const result = JSON.parse(printed);
  expect(result).toMatchObject({ status: 'bounded', stopped: 'interrupt' });
  expect([result.lowerBound < 7, result.size >= 7]).toEqual([true, true]);
});
