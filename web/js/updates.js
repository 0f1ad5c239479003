// The page's half of offline use and updates; sw.js is the other. A new version takes over only
// when no tab has a game open, and a tab moves to it only when that loses nothing.

/** Call once the app runs, so that caching does not compete with the first download. */
async function keepUpdated() {
  // Plain HTTP and some private windows have no service worker. The app does not need one.
  const workers = navigator.serviceWorker;
  const registration = await workers.register("sw.js");
  // An online game is live, and an offer in the lobby stands, even while its player looks at another screen.
  const gameOpen = () => document.documentElement.matches("[data-game-open], [data-game-live], [data-seeking]");
  const assets = document.documentElement.dataset.assets;
  let outdated = false;
  // What the player did on this screen, such as setting up a position, would go in a reload.
  let touched = false;

  function advance() {
    if (gameOpen()) return;
    if (outdated && !touched) location.reload();
    else registration.waiting?.postMessage("take-over");
  }

  workers.addEventListener("message", (event) => {
    if (event.data.ask === "game-open") event.ports[0].postMessage(gameOpen());
    if (event.data.serving) {
      outdated = event.data.serving !== assets;
      advance();
    }
  });
  workers.startMessages();

  const watchInstall = () => registration.installing?.addEventListener("statechange", advance);
  registration.addEventListener("updatefound", watchInstall);
  watchInstall();

  for (const input of ["pointerdown", "keydown"]) addEventListener(input, () => (touched = true), true);
  addEventListener("sealedmove:screen", () => {
    touched = false;
    advance();
  });
  // An installed app may stay open for weeks, and the browser looks for updates only at a load.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().then(advance, () => {});
  });
  // The tab that held an update back may since have been closed, or was only too busy to answer.
  setInterval(() => registration.waiting && advance(), 15_000);
  advance();
}
