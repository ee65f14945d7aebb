/** In the colours of the web handheld. */
export const STYLE = `
* { box-sizing: border-box }
body { max-width: 916px; margin: 0 auto; padding: 0 16px 48px; background: #15171c; color: #c3c8d2;
  font: 16px / 1.5 system-ui, sans-serif }
nav { display: flex; flex-wrap: wrap; gap: 0 16px; padding: 8px 0; border-bottom: 2px solid #23785c }
nav a { padding: 8px 0 }
nav div { display: flex; flex-wrap: wrap; gap: 0 16px }
@media (max-width: 700px) { nav .places { order: 1; width: 100%; gap: 0 12px; font-size: 15px } }
nav .brand { flex: 1; color: #ffd84a; font-weight: bold; text-decoration: none; white-space: nowrap }
h1, h2, h3 { color: #f1f3f7; line-height: 1.2; overflow-wrap: anywhere }
h1 { font-size: 1.6rem }
h2 { margin: 2rem 0 0.5rem; font-size: 1.15rem }
h3 { margin: 1.2rem 0 0.3rem; font-size: 1rem }
a { color: #6fd0ff }
.links a { display: inline-block; margin-right: 8px; padding: 8px 0 }
p.links { margin: 4px 0 }
.tables { display: grid; gap: 0 48px; grid-template-columns: repeat(auto-fill, minmax(min(340px, 100%), 1fr)) }
.cards { display: grid; gap: 16px; grid-template-columns: repeat(auto-fit, minmax(270px, 1fr)) }
.card { display: grid; gap: 10px; padding: 12px; border-radius: 14px; background: #1d4a3a; text-align: center }
.panel { padding: 10px 12px; border-radius: 6px; background: #000; color: #6fd0ff; font: 14px / 1.6 ui-monospace, monospace }
.panel h2 { margin: 0 0 6px; padding-bottom: 6px; border-bottom: 2px solid; color: #ffd84a; font-size: 1em }
.panel h2, .panel li { display: flex; justify-content: space-between; text-align: left }
.panel ul { min-height: 4.8em; margin: 0; padding: 0 }
.card .button { border-color: #ffd84a; background: #ffd84a; color: #15171c; font-weight: bold }
.tiles { display: grid; gap: 16px; grid-template-columns: repeat(auto-fill, minmax(256px, 1fr)); width: 100% }
.tile { display: grid; gap: 4px; align-content: start; padding: 10px; border-radius: 14px; background: #20242c }
.tile h2 { margin: 4px 0 0 }
.tile label { display: flex; gap: 8px; align-items: center; min-height: 44px }
.screen { display: block; width: 100%; max-width: 520px; height: auto; border: 4px solid #000; border-radius: 6px;
  background: #000; image-rendering: pixelated }
.actions { display: flex; flex-wrap: wrap; gap: 10px; align-items: end; width: 100% }
.actions.floating { position: sticky; bottom: 0; padding: 10px 0; background: #15171c }
.you { padding: 1px 8px; border-radius: 8px; background: #ffd84a; color: #15171c; font-size: 0.8em }
pre { padding: 12px; overflow-x: auto; border-radius: 8px; background: #0c0d10; font-size: 14px }
img.art { max-width: 100%; zoom: 4; background: #333; image-rendering: pixelated }
.faint, th { color: #9098a6; font-weight: normal }
[role=alert], [role=status] { padding: 10px 14px; border-left: 4px solid; border-radius: 4px }
[role=alert] { background: #3a1d20; color: #ffb4b4 }
[role=status] { background: #16352a; color: #a3e9c9 }
form { display: grid; gap: 12px; justify-items: start; margin: 12px 0 }
label { display: grid; gap: 4px; width: min(100%, 340px) }
input, button, .button { min-height: 44px; padding: 9px 14px; border: 1px solid #666e7d; border-radius: 8px; font: inherit }
input { width: 100%; background: #0c0d10; color: #f1f3f7 }
input[type=checkbox] { width: 22px; min-height: 22px; accent-color: #ffd84a }
input[name=code] { font-family: ui-monospace, monospace; letter-spacing: 0.15em; text-transform: uppercase }
button, .button { display: inline-block; border-color: #23785c; background: #23785c; color: #fff; cursor: pointer;
  text-decoration: none }
.quiet, button.quiet { border-color: #666e7d; background: none; color: inherit }
button.grave { border-color: #a33; background: #a33 }
form p { margin: 0 }
summary { padding: 8px 0; cursor: pointer }
:focus-visible { outline: 2px solid #ffd84a; outline-offset: 2px }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 6px 0 6px 10px; border-bottom: 1px solid #2b303a; text-align: right }
th { white-space: nowrap }
td:nth-child(2) { overflow-wrap: anywhere }
th:first-child, td:first-child { padding-left: 0; text-align: left; overflow-wrap: anywhere }
td form { margin: 0; justify-items: end }
time { white-space: nowrap }
`
