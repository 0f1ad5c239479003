// A tap ends in a click on whatever lies under the finger by then. The board acts as the finger
// lands, and may have given way to a button, such as the next player's: that click is no press.

function dropStrayClicks() {
  // A later click with no pointer of its own, as from a screen reader, is a press again.
  const longestDelay = 1000;
  let strayUntil = -Infinity;
  /** @param {Event} event */
  const onSquares = (event) => /** @type {Element} */ (event.target).closest?.(".board-grid");
  addEventListener("pointerdown", (event) => (strayUntil = onSquares(event) ? Infinity : -Infinity), true);
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, (event) => (strayUntil = Math.min(strayUntil, event.timeStamp + longestDelay)), true);
  }
  addEventListener("click", (event) => {
    const byKey = event.detail === 0;
    if (byKey || onSquares(event) || event.timeStamp > strayUntil) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, true);
}

/** A key that is held down presses no control that has taken the place of the one it was meant for. */
function dropRepeatedPresses() {
  addEventListener("keydown", (event) => {
    const guarded = /** @type {Element} */ (event.target).closest?.(".guard");
    if (guarded && event.repeat && (event.key === "Enter" || event.key === " ")) event.preventDefault();
  }, true);
}
