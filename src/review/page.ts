// The review's index.html.

import { formatValue, RULES, readingsOf, severityOf } from '../audit/checks.js';
import { type Audit, type Check, type ClipAudit, type Fault, MOTION_CHECKS, SKIN_CHECKS } from '../audit/report.js';
import { sum } from '../math/scalar.js';
import { counted } from '../model/words.js';
import { REVIEW_MARK } from './files.js';
import { Html, html } from './html.js';
import { STYLE } from './style.js';

/** A PNG beside the page. */
export interface Figure {
  path: string;
  width: number;
  height: number;
  caption: string;
}

export interface PageContent {
  title: string;
  audit: Audit;
  warnings: readonly string[];
  /** One for each of the audit's clips. */
  strips: Figure[];
  closeUps: Figure[];
  poses: Figure[];
  faultFigures: Map<Fault, Figure>;
  contactPath?: string;
  scriptPaths: string[];
}

const CHECKS: readonly Check[] = [...SKIN_CHECKS, ...MOTION_CHECKS];
/** A value past this share of its limit is tinted. */
const NEAR_LIMIT = 0.75;
const GROUND_SOURCES = {
  stated: 'stated by the clip',
  root: "from the body's own travel",
  feet: 'inferred from the planted feet',
  none: '',
};

function image({ path, width, height, caption }: Figure): Html {
  return html`<a href="${path}"><img src="${path}" width="${width}" height="${height}" alt="${caption}" loading="lazy"></a>`;
}

function figure(picture: Figure): Html {
  return html`<figure>${image(picture)}<figcaption>${picture.caption}</figcaption></figure>\n`;
}

/** A button that takes the viewer to a clip, and stops it at a time if there is one. */
function seek(clip: number, time: number | undefined, label: string, hint = ''): Html {
  return html`<button data-clip="${clip}" data-time="${time}" title="${hint}">${label}</button>`;
}

function header({ title, audit }: PageContent): Html {
  const { passed, faults, clips, triangles, size } = audit;
  const facts = [
    `${size.toFixed(2)} m`,
    counted(triangles, 'triangle'),
    counted(clips.length, 'clip'),
    `${counted(sum(clips.map(({ frames }) => frames)), 'frame')} measured under two skinnings`,
  ];
  const failing = new Set(faults.map(({ clip }) => clip)).size;
  const verdict = passed ? 'Passed every check' : `${counted(faults.length, 'fault')} in ${counted(failing, 'clip')}`;
  return html`<header><div><h1>${title}</h1><p>${facts.join(' · ')}</p></div>
<a class="verdict ${passed ? 'good' : 'bad'}" href="${passed ? '#audit' : '#faults'}">${verdict}</a></header>`;
}

function viewer({ audit }: PageContent): Html {
  const chips = audit.clips.map(({ name }, clip) => {
    const fails = audit.faults.some((fault) => fault.clip === name);
    return html`<button data-clip="${clip}" class="${fails && 'fails'}">${name}</button>`;
  });
  return html`<section id="viewer"><div id="clips">${chips}</div>
<div id="stage"><canvas></canvas><div id="labels"></div><p id="status">The four views need scripts, and are loading.</p></div>
<div id="transport">
<button id="back" title="Previous frame (left arrow)" aria-label="Previous frame">‹</button>
<button id="play" title="Space">Pause</button>
<button id="forward" title="Next frame (right arrow)" aria-label="Next frame">›</button>
<input id="scrub" type="range" min="0" step="1" value="0" aria-label="Frame"><output id="clock"></output>
<select id="rate" aria-label="Speed"><option value="1">1×</option><option value="0.5">½×</option>
<option value="0.25">¼×</option><option value="0.1">⅒×</option></select>
<label><input id="bones" type="checkbox"> Bones</label><label><input id="behind" type="checkbox"> From behind</label>
</div><div id="readouts"></div></section>`;
}

function faultList({ audit, faultFigures }: PageContent): Html {
  const line = (fault: Fault): Html => {
    const clip = audit.clips.findIndex(({ name }) => name === fault.clip);
    return html`<span class="check">${fault.check}</span> ${seek(clip, fault.time, fault.message, 'Show in the viewer')}`;
  };
  const pictured = Array.from(
    faultFigures,
    ([fault, picture]) => html`<figure>${image(picture)}<figcaption>${line(fault)}</figcaption></figure>\n`,
  );
  const others = audit.faults
    .filter((fault) => !faultFigures.has(fault))
    .map((fault) => html`<li>${line(fault)}</li>\n`);
  return html`<section id="faults"><h2>Faults</h2>
<p>Each at its worst frame, with the faces or the region in red. A sentence takes the viewer to that frame.
The character can be used as it is: judge whether a fault would show in your game. A misplaced joint or weight can be
corrected in the Studio, which <code>rigwright studio</code> opens.</p>
<div class="pairs">${pictured}</div>
${others.length > 0 && html`<details><summary>${counted(others.length, 'other fault')}</summary><ul>${others}</ul></details>`}</section>`;
}

function tableRow(clip: ClipAudit, index: number, limits: Audit['limits']): Html {
  const readings = readingsOf(clip);
  const cells = CHECKS.map((check) => {
    const reading = readings.find((candidate) => candidate.check === check);
    if (!reading) return html`<td class="none">–</td>`;
    const { value, time, region, into, skinning } = reading;
    if (time === undefined) return html`<td class="none">0</td>`;
    const severity = severityOf(check, value, limits[check]);
    const hint = `${region}${into ? ` into ${into}` : ''}, ${time.toFixed(2)} s, ${skinning} skinning`;
    const tone = severity > 1 ? 'bad' : severity > NEAR_LIMIT && 'near';
    return html`<td class="${tone}">${seek(index, time, formatValue(check, value), hint)}</td>`;
  });
  const { speed, source } = clip.ground;
  return html`<tr><th>${seek(index, undefined, clip.name)}</th><td>${clip.duration.toFixed(2)} s</td>
<td class="${!speed && 'none'}" title="${GROUND_SOURCES[source]}">${speed ? `${speed.toFixed(2)} m/s` : '–'}</td>${cells}</tr>\n`;
}

function table({ audit: { clips, limits } }: PageContent): Html {
  const names = CHECKS.map((check) => html`<th title="${RULES[check].meaning}">${check}</th>`);
  const bounds = CHECKS.map(
    (check) => html`<td>${RULES[check].isLeast ? '≥' : '≤'} ${formatValue(check, limits[check])}</td>`,
  );
  const meanings = CHECKS.map((check) => html`<div><dt>${check}</dt><dd>${RULES[check].meaning}</dd></div>`);
  return html`<section id="audit"><h2>Audit</h2>
<p>The worst frame of each clip, under whichever skinning does worse. A value takes the viewer to its frame.</p>
<div class="scroll"><table><thead><tr><th>clip</th><th>length</th><th>speed</th>${names}</tr>
<tr><th></th><td></td><td></td>${bounds}</tr></thead>
<tbody>${clips.map((clip, index) => tableRow(clip, index, limits))}</tbody></table></div><dl>${meanings}</dl></section>`;
}

function gallery(id: string, heading: string, figures: Figure[], layout: string, intro?: Html): Html | false {
  return (
    figures.length > 0 &&
    html`<section id="${id}"><h2>${heading}</h2>${intro}<div class="${layout}">${figures.map(figure)}</div></section>`
  );
}

export function reviewPage(content: PageContent): string {
  const { title, audit, warnings, strips, closeUps, poses, contactPath, scriptPaths } = content;
  const hasClips = audit.clips.length > 0;
  const stripsIntro = html`<p>A planted foot stays on its floor mark. <a href="${contactPath}">All clips on one sheet</a>.</p>`;
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">${new Html(REVIEW_MARK)}<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · review</title><link rel="icon" href="data:,"><style>${new Html(STYLE)}</style></head>
<body>${header(content)}
${hasClips && viewer(content)}
${warnings.length > 0 && html`<section id="warnings"><h2>Warnings</h2><ul>${warnings.map((warning) => html`<li>${warning}</li>`)}</ul></section>`}
${!audit.passed && faultList(content)}
${hasClips && table(content)}
${gallery('close-ups', 'Close-ups', closeUps, 'rows')}
${gallery('poses', 'Extreme poses', poses, 'tiles', html`<p>Where the clips never go, with the share of faces that distort.</p>`)}
${gallery('strips', 'Clips', strips, 'pairs', stripsIntro)}
<footer>Made by Rigwright</footer>
${scriptPaths.map((path) => html`<script src="${path}"></script>`)}
</body></html>
`.markup;
}
