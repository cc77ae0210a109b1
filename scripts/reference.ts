/** The docs' tables of options, made from the declarations. */
import { readdirSync, readFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { helpOf, jsonOption, type Command, type Group } from '../src/cli/command.js';
import { program } from '../src/cli/program.js';
import { flagOf } from '../src/core/naming.js';
import type { Declarations } from '../src/core/option.js';
import { listed } from '../src/core/words.js';
import { fileOptions } from '../src/data/formats/options.js';
import { cellOptions } from '../src/data/options.js';
import { plotOptions } from '../src/plot/options.js';
import { runOptions, unusedRunOptions } from '../src/runtime/options.js';

/** `<!-- options of validate, apart from fit -->` or `<!-- options of files -->`, up to `<!-- end -->`. */
const MARKED = /(<!-- options of ([\w -]+)(?:, apart from ([\w -]+))? -->)[^]*?(<!-- end -->)/g;

/** The options that many commands share. Each set is listed once, and a command's entry refers to it. */
const SHARED: Record<string, Declarations> = {
  files: fileOptions,
  cells: cellOptions,
  plots: plotOptions,
  runs: { ...runOptions, ...jsonOption },
};

type Entry = [name: string, option: Declarations[string]];

function commandAt(path: string): Command {
  const step = (entry: Command | Group, word: string): Command | Group => {
    const child = 'commands' in entry && entry.commands.find(({ name }) => name === word);
    if (!child) throw new Error(`The docs name the command "${path}", which does not exist.`);
    return child;
  };
  return path.split(' ').reduce(step, program) as Command;
}

function isIn(options: Declarations, [name, option]: Entry): boolean {
  return options[name] === option;
}

function optionTable(entries: readonly Entry[]): string {
  const rows = entries.map(([name, option]) => {
    const flag = [flagOf(name), option.kind.placeholder ?? []].flat().join(' ');
    return [`\`${flag}\``, helpOf(option).replace(/--[a-z-]+(=\S+\w)?/g, '`$&`')].map((cell) =>
      cell.replaceAll('|', '\\|'),
    );
  });
  return [['option', 'meaning'], ['-', '-'], ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
}

/** The shared options among a command's: a whole set by its name, and a part of one by its flags. */
function sharedText(entries: readonly Entry[]): string[] {
  const parts = Object.entries(SHARED).flatMap(([subject, options]) => {
    const taken = entries.filter((entry) => isIn(options, entry) && !isIn(jsonOption, entry));
    return taken.length === Object.keys(options).length
      ? `the [options for ${subject}](${subject === 'plots' ? 'lab' : 'commands'}.md#options-for-${subject})`
      : taken.map(([name]) => `\`${flagOf(name)}\``);
  });
  return parts.length > 0 ? [`It also takes ${listed(parts, 'and')}.`] : [];
}

function describeOptions(subject: string, apartFrom?: string): string[] {
  if (subject in SHARED) return [optionTable(Object.entries(SHARED[subject]))];
  const omitted = [unusedRunOptions, apartFrom ? commandAt(apartFrom).options : {}];
  const entries = Object.entries(commandAt(subject).options).filter(
    (entry) => !omitted.some((options) => isIn(options, entry)),
  );
  const own = entries.filter((entry) => !Object.values(SHARED).some((options) => isIn(options, entry)));
  return [optionTable(own), ...sharedText(entries)];
}

/** The paths of the pages under docs/. */
export function pagePaths(): string[] {
  const names = readdirSync('docs', { recursive: true, encoding: 'utf8' });
  return names.filter((name) => name.endsWith('.md')).map((name) => `docs/${name}`);
}

/** The pages under docs/ whose tables are out of date, each with its path and its new text. */
export async function stalePages(): Promise<{ path: string; text: string }[]> {
  const stale = [];
  for (const path of pagePaths()) {
    const old = readFileSync(path, 'utf8');
    const filled = old.replace(
      MARKED,
      (_, start: string, subject: string, apartFrom: string | undefined, end: string) =>
        [start, ...describeOptions(subject, apartFrom), end].join('\n\n'),
    );
    const text =
      filled === old ? old : await format(filled, { ...(await resolveConfig(path)), filepath: path });
    if (text !== old) stale.push({ path, text });
  }
  return stale;
}
