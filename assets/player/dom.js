/** Making elements. Children are nodes or plain text, so that no name can become markup. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {string} icon @param {string} label @param {() => void} action @param {string} [id] */
export function iconButton(icon, label, action, id) {
  const button = element("button", { type: "button", class: "icon-button", ...(id ? { id } : {}) });
  setIcon(button, icon, label);
  button.addEventListener("click", action);
  return button;
}

/** @param {HTMLElement} button @param {string} icon @param {string} label */
export function setIcon(button, icon, label) {
  if (button.dataset.icon === icon && button.ariaLabel === label) return;
  button.dataset.icon = icon;
  button.ariaLabel = button.title = label;
}

/** Unchanged text is left alone, which spares the browser a layout. @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {ParentNode} root @param {string} selector */
export function find(root, selector) {
  return /** @type {HTMLElement} */ (root.querySelector(selector));
}

/** @param {number} seconds */
export function pause(seconds) {
  return new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
}

export const stillness = matchMedia("(prefers-reduced-motion: reduce)");
