// Copying. A phone's page is no secure context, and so has no navigator.clipboard.

import { element } from "./dom.js";

/** Works only within a click or a key press. */
export function copyText(text) {
  const focused = document.activeElement;
  const field = element("textarea", { class: "copied", readonly: "" }, text);
  document.body.append(field);
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, text.length);
  const isCopied = document.execCommand("copy");
  field.remove();
  focused.focus({ preventScroll: true });
  if (!isCopied) throw new Error("this browser does not let the page copy");
}
