"use strict";
// In a namespace that ends in "#", a term's IRI is the overview with a fragment. This leads on to the term's page.
(() => {
  const links = [...document.querySelectorAll(".fragments a")];
  const decoded = (text) => { try { return decodeURIComponent(text); } catch { return text; } };
  let followed;

  function leadOn() {
    const fragment = location.hash.slice(1);
    const named = (read) => links.find((link) => read(link.id || link.name) === read(fragment));
    // A link within the page, such as the one to skip the menu, may have a term's name.
    const link = location.hash === followed ? null : named(String) || named(decoded);
    if (link) location.replace(link.href);
    followed = null;
  }

  addEventListener("click", (event) => (followed = event.target.closest('a[href^="#"]')?.hash));
  addEventListener("hashchange", leadOn);
  leadOn();
})();
