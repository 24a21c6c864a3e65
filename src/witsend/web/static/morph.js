// Bringing the page into line with new HTML from the server, without disturbing what someone is doing in it.

// The reader folds and unfolds, and the script marks a form that is being sent.
const OURS = ["open", "aria-busy"];

export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html").body;
}

/** An element marked data-placeholder is filled in the browser, so what is there now stays. */
export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (fresh.hasAttribute("data-placeholder") || old.isEqualNode(fresh)) return;
  const untouched = old.matches("input, textarea") && !isEdited(old);
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !OURS.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  // An input that was typed in and then put back no longer follows its attributes by itself.
  if (untouched && isEdited(old)) Object.assign(old, { value: old.defaultValue, checked: old.defaultChecked });
  morphChildren(old, fresh);
}

function isEdited(input) {
  return input.value !== input.defaultValue || input.checked !== input.defaultChecked;
}

/** Nodes with an id are matched by it, and the others in order. */
function morphChildren(parent, fresh) {
  const spare = [...parent.childNodes];
  const pairs = [...fresh.childNodes].map((wanted) => {
    const place = spare.findIndex((node) => keyOf(node) === keyOf(wanted));
    return [place < 0 ? null : spare.splice(place, 1)[0], wanted];
  });
  for (const node of spare) node.remove();
  let next = parent.firstChild;
  for (const [old, wanted] of pairs) {
    if (old) morph(old, wanted);
    if (old && canStay(old, next)) next = old.nextSibling;
    else parent.insertBefore(old ?? wanted, next);
  }
}

/** Moving an element would lose the focus in it. What stands in its way is moved instead, when its turn comes. */
function canStay(node, next) {
  const comesLater = next?.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING;
  return node === next || (comesLater && node.nodeType === Node.ELEMENT_NODE);
}

function keyOf(node) {
  return `${node.nodeName} ${node.getAttribute?.("id")} ${node.getAttribute?.("name")}`;
}
