// A control that is removed or disabled while it has the focus leaves that on the body, where a screen
// reader loses its place and Tab starts from the top. This gives the focus a new place.

function keepFocus() {
  /** @type {HTMLElement | undefined} the element that had the focus last */
  let last;
  /** @type {HTMLElement | undefined} the last one outside a dialog */
  let opener;
  let inDialog = false;
  addEventListener("focusin", (event) => {
    last = /** @type {HTMLElement} */ (event.target);
    inDialog = last.closest("dialog") !== null;
    if (!inDialog) opener = last;
  });

  /** @param {HTMLElement | null | undefined} element */
  const usable = (element) => element?.isConnected && !element.matches(":disabled");
  new MutationObserver(() => {
    const active = document.activeElement;
    if (!last || usable(last) || (active !== last && active !== document.body)) return;
    const places = [
      inDialog ? opener : null,
      ...["dialog[open] .button:not(.danger)", "[data-focus-home]", "main"].map((place) => document.querySelector(place)),
    ];
    last = undefined;
    for (const place of /** @type {HTMLElement[]} */ (places.filter(usable))) {
      place.focus({ preventScroll: true });
      if (document.activeElement === place) return;
    }
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["disabled"] });
}
