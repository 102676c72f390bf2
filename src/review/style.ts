/** The review page's style sheet. Cards have the colour of the sheets' paper, so that pictures merge with them. */
export const STYLE = `
:root {
  color-scheme: dark;
  --page: #131519; --card: #1c1f26; --line: #2e333e; --text: #e9ecf2; --dim: #98a1b2;
  --accent: #ffcd70; --good: #6fdc9a; --bad: #ff8072; --left: #40b2ff; --right: #ff6854;
}
* { box-sizing: border-box; }
body {
  max-width: 1500px; margin: 0 auto; padding: 20px 28px; background: var(--page); color: var(--text);
  font: 14px/1.5 system-ui, "Segoe UI", Roboto, "DejaVu Sans", sans-serif; font-variant-numeric: tabular-nums;
}
a { color: var(--accent); }
h1 { margin: 0; font-size: 26px; line-height: 1.2; overflow-wrap: anywhere; }
h2 { margin: 44px 0 10px; font-size: 19px; }
h2 + p { margin: -6px 0 14px; }
p, footer, figcaption, summary { color: var(--dim); }
footer { margin: 48px 0 12px; text-align: center; }
button, select { padding: 0; border: 0; background: none; color: inherit; font: inherit; cursor: pointer; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }

header { display: flex; flex-wrap: wrap; gap: 12px; align-items: center; justify-content: space-between; }
header p { margin: 2px 0 0; }
.verdict { padding: 7px 18px; border: 1px solid; border-radius: 20px; font-weight: 600; text-decoration: none; }
.verdict.good { background: #6fdc9a1a; color: var(--good); }
.verdict.bad { background: #ff80721a; color: var(--bad); }

#viewer { margin-top: 16px; padding: 12px; border-radius: 10px; background: var(--card); scroll-margin: 12px; }
#clips { display: flex; flex-wrap: wrap; gap: 5px; margin-bottom: 10px; }
#clips button, #transport button, select { padding: 3px 11px; border-radius: 6px; background: var(--line); }
#clips button:hover, #transport button:hover { filter: brightness(1.25); }
#clips .fails::after { content: " ●"; color: var(--bad); font-size: 10px; vertical-align: 1px; }
#clips [aria-pressed="true"] { background: var(--accent); color: #201a0c; }
#stage { position: relative; height: clamp(320px, 52vh, 640px); }
#stage canvas, #labels, #status { position: absolute; inset: 0; width: 100%; height: 100%; }
#labels span { position: absolute; padding: 6px 10px; color: #222732; font-size: 12px; font-weight: 600; }
#status { display: grid; place-items: center; margin: 0; }
#status:empty { display: none; }
#transport { display: flex; flex-wrap: wrap; gap: 8px; align-items: center; margin: 10px 0; }
#transport label { color: var(--dim); white-space: nowrap; }
#play { width: 72px; }
#scrub { flex: 1; min-width: 160px; }
input { accent-color: var(--accent); }
#clock { min-width: 180px; color: var(--dim); text-align: center; }
#readouts { display: grid; grid-template-columns: repeat(auto-fit, minmax(190px, 1fr)); gap: 8px; }
.readout { padding: 7px 10px; border-radius: 6px; background: var(--page); font-size: 13px; }
.readout div { display: flex; justify-content: space-between; gap: 6px; white-space: nowrap; }
.readout b { margin-right: auto; font-weight: 600; }
.readout small { color: var(--dim); font-size: 11px; }
.readout svg { display: block; width: 100%; height: 64px; margin: 6px 0 2px; overflow: visible; }
.readout path { fill: none; stroke: currentColor; stroke-width: 1.6; vector-effect: non-scaling-stroke; }
.readout .zero { color: var(--line); }
.readout .cursor { color: var(--accent); stroke-width: 1; }
.left { color: var(--left); }
.right { color: var(--right); }

.scroll { overflow-x: auto; border-radius: 10px; background: var(--card); }
table { width: 100%; border-collapse: collapse; font-size: 13px; white-space: nowrap; }
th, td { padding: 5px 8px; text-align: right; }
th:first-child { padding-left: 14px; text-align: left; }
tr > :last-child { padding-right: 14px; }
thead th { padding: 10px 8px 0; }
thead td { padding-top: 0; color: var(--dim); font-size: 11px; }
tbody tr { border-top: 1px solid var(--line); }
tbody tr:hover { background: #ffffff08; }
td.none { color: #596173; }
td.near { color: var(--accent); }
td.bad { background: #ff807224; color: var(--bad); font-weight: 600; }
td button:hover, tbody th button:hover, #faults button:hover { text-decoration: underline; }
dl { columns: 3 340px; color: var(--dim); font-size: 12px; }
dl div { break-inside: avoid; }
dt { display: inline; color: var(--text); }
dd { display: inline; margin-left: 6px; }

.pairs, .rows, .tiles { display: grid; gap: 12px; align-items: start; }
.pairs { grid-template-columns: repeat(auto-fill, minmax(min(560px, 100%), 1fr)); }
.tiles { grid-template-columns: repeat(auto-fill, minmax(min(340px, 100%), 1fr)); }
figure { margin: 0; overflow: hidden; border-radius: 10px; background: var(--card); }
img { display: block; width: 100%; height: auto; }
figcaption { padding: 0 12px 10px; }
#strips figcaption { display: none; }
#faults button { color: var(--text); text-align: left; }
#faults figcaption, #faults li { display: flex; gap: 8px; align-items: baseline; }
#faults details { margin-top: 14px; }
#faults ul { display: grid; gap: 4px; padding: 0; }
.check { padding: 1px 8px; border-radius: 4px; background: #ff807224; color: var(--bad); font-size: 12px; }
#warnings ul { margin: 0; padding: 12px 16px 12px 34px; border-radius: 10px; background: var(--card); }
#warnings li::marker { color: var(--accent); }
`;
