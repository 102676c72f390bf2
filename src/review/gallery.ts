// A batch's index.html: every package on a card, in the order given.
import { counted } from '../model/words.js';
import { REVIEW_PAGE } from './files.js';
import { Html, html } from './html.js';
import { STYLE } from './style.js';

/** Inside each package. */
export const THUMBNAIL_PATH = 'review/thumbnail.png';

interface Shown {
  name: string;
  summary: {
    bodyPlan: string;
    height: number;
    triangles: number;
    clips: number;
    faults: number;
    worst?: { message: string };
    warnings: readonly string[];
  };
}

interface Failed {
  name: string;
  error: string;
}

const GALLERY_STYLE = `
.cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(260px, 100%), 1fr)); gap: 14px; }
.cards img { aspect-ratio: 1; }
.cards figcaption { padding-top: 10px; font-size: 13px; overflow-wrap: anywhere; }
.cards h3 { margin: 0; font-size: 15px; }
.cards h3 a { color: var(--text); text-decoration: none; }
.cards p { margin: 3px 0 0; }
.cards .bad { color: var(--bad); font-weight: 600; }
.cards .good { color: var(--good); font-weight: 600; }
.cards summary { margin-top: 3px; color: var(--accent); cursor: pointer; }
.cards ul { margin: 4px 0 0; padding-left: 16px; }
#failed dl { display: grid; grid-template-columns: fit-content(30%) 1fr; gap: 8px 20px; margin: 0; padding: 14px 16px;
  border-radius: 10px; background: var(--card); font-size: 13px; overflow-wrap: anywhere; }
#failed dt { color: var(--bad); font-weight: 600; }
#failed dd { margin: 0; color: var(--text); white-space: pre-line; }
`;

function linkTo(name: string, file: string): string {
  return `./${name.split('/').map(encodeURIComponent).join('/')}/${file}`;
}

function listed(lines: readonly string[]): Html {
  return html`<ul>${lines.map((line) => html`<li>${line}</li>`)}</ul>`;
}

function verdict({ clips, faults, worst }: Shown['summary']): Html {
  if (faults) return html`<p class="bad">${counted(faults, 'fault')}</p><p>${worst?.message}</p>`;
  return clips ? html`<p class="good">Passed every check</p>` : html`<p>No clips to audit</p>`;
}

function card({ name, summary }: Shown): Html {
  const { bodyPlan, height, triangles, warnings } = summary;
  const review = linkTo(name, REVIEW_PAGE);
  return html`<figure><a href="${review}"><img src="${linkTo(name, THUMBNAIL_PATH)}" alt="${name}" loading="lazy"></a>
<figcaption><h3><a href="${review}">${name}</a></h3>
<p>${bodyPlan} · ${height.toFixed(2)} m · ${counted(triangles, 'triangle')}</p>${verdict(summary)}
${warnings.length > 0 && html`<details><summary>${counted(warnings.length, 'warning')}</summary>${listed(warnings)}</details>`}
</figcaption></figure>\n`;
}

export function galleryPage(results: readonly (Shown | Failed)[], warnings: readonly string[]): string {
  const [shown, failed] = [results.filter((one) => 'summary' in one), results.filter((one) => 'error' in one)];
  const faulty = shown.filter(({ summary }) => summary.faults).length;
  const reasons = failed.map(({ name, error }) => html`<dt>${name}</dt><dd>${error}</dd>\n`);
  const title = counted(shown.length, 'package');
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · batch</title><link rel="icon" href="data:,"><style>${new Html(STYLE + GALLERY_STYLE)}</style></head>
<body><header><div><h1>${title}</h1><p>${faulty} with faults in the audit</p></div>
<span class="verdict ${failed.length ? 'bad' : 'good'}">${failed.length ? `${counted(failed.length, 'input')} failed` : 'Everything was built'}</span></header>
${failed.length > 0 && html`<section id="failed"><h2>Not built</h2><dl>${reasons}</dl></section>`}
${warnings.length > 0 && html`<section id="warnings"><h2>Warnings</h2>${listed(warnings)}</section>`}
${shown.length > 0 && html`<section><h2>Packages</h2><p>The worst audits come first. Each opens its review.</p><div class="cards">${shown.map(card)}</div></section>`}
<footer>Made by Rigwright</footer>
</body></html>
`.markup;
}
