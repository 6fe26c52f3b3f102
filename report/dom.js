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

// The next Tab then goes on from there.
export function moveFocusTo(node) {
  if (!node.matches("a")) {
    node.tabIndex = -1;
  }
  node.focus({ preventScroll: true });
}

// A button that shows more of a list, and returns the first new element. position.js repeats its presses.
export function opener(label, open, attributes = {}) {
  const onClick = (pressed) => {
    const hadFocus = document.activeElement === pressed;
    pressed.dataset.presses = Number(pressed.dataset.presses ?? 0) + 1;
    const first = open(pressed);
    if (hadFocus && first) {
      moveFocusTo(first.querySelector("a") ?? first);
    }
  };
  return button(label, onClick, { class: "more", ...attributes });
}
