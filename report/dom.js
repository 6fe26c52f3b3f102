// Builds elements. Users' text only ever becomes text nodes and attribute values, never HTML.

export function byId(id) {
  return document.getElementById(id);
}

// Children that are false, null or empty are left out, so that a caller can write `condition && child`.
function presentOnly(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    node.setAttribute(name, value);
  }
  node.append(...presentOnly(children));
  return node;
}

export function element(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svgElement(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function draw(container, ...children) {
  container.replaceChildren(...presentOnly(children));
}

export function quietParagraph(...children) {
  return element("p", { class: "quiet" }, ...children);
}

export function button(label, onClick, attributes = {}) {
  const node = element("button", { type: "button", ...attributes }, label);
  node.addEventListener("click", () => onClick(node));
  return node;
}

export function joined(items, separator) {
  return presentOnly(items).map((item, index) => [index > 0 && separator, item]);
}
