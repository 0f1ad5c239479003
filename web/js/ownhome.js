// A regular's first paint is their own home page. The app keeps a copy of its lists, which stands in until it runs.

/** Puts the copy in place while the page is parsed, so before anything is painted. */
function showOwnHome() {
  const markup = localStorage.getItem("sealedmove.home.1");
  if (!markup) return;
  const parsing = new MutationObserver(() => {
    const lists = document.querySelector(".home-own");
    if (!lists?.nextElementSibling) return;
    parsing.disconnect();
    // The browser wrote this from the app's own elements, so the players' text in it is escaped.
    lists.innerHTML = markup;
    lists.toggleAttribute("data-copy", true);
  });
  parsing.observe(document, { childList: true, subtree: true });
}
