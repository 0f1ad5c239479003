// Starts the app. The prerendered home page shows meanwhile, under a progress bar.

const root = document.documentElement;
const assets = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);
const parsed = new Promise((done) => document.addEventListener("DOMContentLoaded", done));

/**
 * Replaces the page by a message.
 * @param {string} message
 * @param {boolean} retry whether a reload may help
 */
async function fail(message, retry) {
  await parsed;
  root.dataset.boot = "failed";
  document.querySelector("dialog[open]")?.remove();
  const text = /** @type {HTMLElement} */ (document.getElementById("boot-message"));
  const button = /** @type {HTMLElement} */ (document.getElementById("boot-retry"));
  text.textContent = message;
  button.hidden = !retry;
  button.onclick = () => location.reload();
}

/** Shows the home page while loading, or only the progress if the address names another screen. */
function showLoading() {
  if (root.dataset.boot === "ready" || root.dataset.boot === "failed") return;
  root.dataset.boot = /^#?\/?$/.test(location.hash) ? "home" : "waiting";
}

/** Makes every button with data-href a link, so that a press counts before the app runs. */
function followButtons() {
  addEventListener("click", (event) => {
    const href = /** @type {Element} */ (event.target).closest?.("[data-href]")?.getAttribute("data-href");
    if (href) location.hash = href;
  });
}

/** Shows the button with data-install while the browser offers to install the app. */
function offerInstall() {
  /** @type {(Event & {prompt(): void}) | undefined} */
  let offer;
  addEventListener("beforeinstallprompt", (event) => {
    // The browser's own banner would cover the board of a friend's first game.
    event.preventDefault();
    offer = /** @type {typeof offer} */ (event);
    root.toggleAttribute("data-installable", true);
  });
  addEventListener("click", (event) => {
    if (!(/** @type {Element} */ (event.target).closest?.("[data-install]"))) return;
    offer?.prompt();
    root.toggleAttribute("data-installable", false);
  });
}

/**
 * The app replaces the prerendered page, and a press that spans that moment would be no click.
 * @returns {() => Promise<void>} waits until no pointer is down
 */
function watchPresses() {
  let released = Promise.resolve();
  let release = () => {};
  addEventListener("pointerdown", () => {
    release();
    released = new Promise((done) => (release = done));
  });
  // A tap's click comes a moment after its pointerup.
  const clickDelay = 100;
  for (const end of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
    addEventListener(end, () => setTimeout(release, clickDelay));
  }
  return () => released;
}

async function start() {
  if (typeof WebAssembly !== "object") {
    return fail("Sealed Move needs WebAssembly, which this browser lacks or has turned off. Open this link in a current Chrome, Firefox, Safari or Edge, or exempt this site from the browser's lockdown or strict mode.", false);
  }
  if (typeof DecompressionStream !== "function") {
    return fail("This browser is too old for Sealed Move. Update it, or open this link in a current Chrome, Firefox, Safari or Edge.", false);
  }
  const pressEnded = watchPresses();
  const go = new Go();
  let instance;
  try {
    instance = await instantiate(new URL("app.wasm.gz", assets), go.importObject, (bytes) => {
      const bar = document.querySelector("#boot progress");
      bar?.setAttribute("value", (bytes / Number(root.dataset.appBytes)).toFixed(2));
    });
  } catch (error) {
    return fail(`The game could not be loaded (${/** @type {Error} */ (error).message}). Check your connection.`, true);
  }
  await parsed;
  await pressEnded();

  // go-app stops at an address that Go cannot parse, such as a link cut inside an escape.
  const parsable = location.href.replace(/%(?![0-9a-f]{2})/gi, "%25");
  if (parsable !== location.href) history.replaceState(null, "", parsable);
  go.env = {
    GOAPP_ROOT_PREFIX: decodeURIComponent(location.pathname),
    ASSETS: assets.href,
    MAILBOX: new URL(root.dataset.mailbox ?? "", location.href).href,
  };
  addEventListener("sealedmove:screen", () => {
    root.dataset.boot = "ready";
    keepUpdated().catch(() => {});
  }, { once: true });
  await go.run(instance);
  root.removeAttribute("data-game-open");
  fail("Sealed Move has stopped because of a fault. Your games are saved on this device.", true);
}

ensureLocalStorage();
followAppearance();
showOwnHome();
dropStrayClicks();
dropRepeatedPresses();
keepFocus();
followButtons();
offerInstall();
showLoading();
addEventListener("hashchange", showLoading);
start();
