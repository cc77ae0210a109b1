/* global document */
import { fit, parseTable, saveModel } from 'halfspace';
import { capacity } from 'halfspace/lab';
import csv from './table.csv?raw';

const table = parseTable(csv);
// This search is long enough to start a worker, whose script the bundler must have carried along.
const rule = await fit(table, { model: 'rule', fanIn: 4, threads: 2 });
const network = await fit(table, { maxRules: 3 });
const { points } = await capacity('perceptron', { n: 30, alpha: [1, 4], trials: 5 });
const results = {
  rule: saveModel(rule.model),
  network: saveModel(network.model),
  solved: points.map(({ solved }) => solved),
};
document.body.append(Object.assign(document.createElement('pre'), { textContent: JSON.stringify(results) }));
