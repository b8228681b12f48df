// Building the page. Strings only ever become text nodes, so no name or record can become markup.

const SVG = "http://www.w3.org/2000/svg";

export const $ = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== null && value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

export const element = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const shape = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS(SVG, tag), attributes, children);

export const symbol = (name, className) =>
  shape("svg", { class: className, "aria-hidden": true },
    shape("use", { href: `#sign-${name}` }));

export const percent = (share) => `${(100 * share).toFixed(1)}%`;
export const points = (share) => (100 * share).toFixed(1);
export const signed = (share) => `${share < 0 ? "−" : "+"}${points(Math.abs(share))}`;

export const sentence = (text) => text[0].toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");

let noticeTimer;

export function notify(message, tone = "warning", ms = 6000) {
  $("notice").className = tone;
  $("notice").textContent = sentence(message);
  $("notice").hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => ($("notice").hidden = true), ms);
}
