// Links to the overview's sections. A section is named by the id of its content.
import { addressWith } from "./address.js";
import { byId, draw, element, moveFocusTo } from "./dom.js";

// False if the overview has no such section.
export function goToSection(name) {
  const heading = byId(name)?.closest("#report section:not([hidden])")?.querySelector("h2");
  if (heading) {
    moveFocusTo(heading);
    heading.parentNode.scrollIntoView();
  }
  return Boolean(heading);
}

function sectionLink(section) {
  const name = section.querySelector("[id]").id;
  const link = element("a", { href: addressWith({ section: name }) }, section.querySelector("h2").textContent);
  // A link to the present address changes nothing that the page could follow.
  link.addEventListener("click", () => link.hash === window.location.hash && goToSection(name));
  return link;
}

export function drawContents() {
  draw(byId("contents"), [...byId("report").querySelectorAll("section:not([hidden])")].map(sectionLink));
}
