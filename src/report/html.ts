/** Self-contained HTML pages. Whatever is put into a template stays text, unless it is already `Markup`. */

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

const STYLE = `
body { font: 16px/1.5 system-ui, sans-serif; color: #1a1a1a; background: white; max-width: 66rem; margin: 2rem auto; padding: 0 1rem }
h1 { line-height: 1.2 }
h2 { margin-top: 3rem; border-bottom: 1px solid #ccc }
p, figcaption { max-width: 50rem }
a { color: #005a8c }
figure { margin: 2rem 0; break-inside: avoid }
figcaption, table { font-size: 14px }
small { display: block; color: #555; font-size: 13px }
.wide { overflow-x: auto }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; vertical-align: top; padding: 0.4rem 0.6rem; border-bottom: 1px solid #ddd }
th[colspan] { background: #f2f2f2 }
.good, .bad, .open { font-weight: bold }
.good { color: #00684b }
.bad { color: #a84300 }
.open { color: #666 }
.warning { padding: 0.6rem 1rem; background: #fff3cd }
`;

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
          ${{ markup: STYLE + moreStyle }}
        </style>
      </head>
      <body>
        <h1>${title}</h1>
        ${body}
      </body>
    </html> `.markup;
}
