/** Self-contained HTML pages. Whatever is put into a template stays text, unless it is already `Markup`. */
import { PAGE_STYLE } from './style.js';

export interface Markup {
  readonly markup: string;
}

type Content = string | number | false | undefined | Markup | readonly Content[];

function render(content: Content): string {
  if (content === false || content === undefined) return '';
  if (typeof content !== 'object')
    return String(content).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return 'markup' in content ? content.markup : content.map(render).join('');
}

export function html(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return { markup: parts.map((part, at) => part + render(contents[at])).join('') };
}

/** A whole page, which may load nothing and run nothing. */
export function page(title: string, body: Markup, moreStyle = ''): string {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>${title}</title>
        <style>
          ${{ markup: PAGE_STYLE + moreStyle }}
        </style>
      </head>
      <body>
        <h1>${title}</h1>
        ${body}
      </body>
    </html> `.markup;
}
