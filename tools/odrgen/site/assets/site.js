"use strict";
(() => {
  const WIDEST_ZOOM = 1400;
  const page = document.documentElement;

  // Storage may be refused, above all to pages opened from disk. The choice then lasts for one page.
  function remembered(theme) {
    try {
      if (theme) localStorage.setItem("odrgen-theme", theme);
      return localStorage.getItem("odrgen-theme");
    } catch {
      return null;
    }
  }

  function switchTheme() {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    page.dataset.theme = (page.dataset.theme || system) === "dark" ? "light" : "dark";
    remembered(page.dataset.theme);
  }

  // In the decision graph, the record under the pointer or in focus keeps its arcs, and the others fade.
  function trace(event) {
    const drawing = event.currentTarget;
    const row = [...drawing.querySelectorAll("a")].indexOf(event.type.endsWith("out") ? null : event.target.closest("a"));
    for (const arc of drawing.querySelectorAll("[data-ends]")) {
      arc.classList.toggle("faded", row >= 0 && !arc.dataset.ends.split(" ").includes(String(row)));
    }
  }

  // A picture that was shrunk to fit opens larger, to be scrolled.
  function offerZoom(picture) {
    const width = Number(picture.getAttribute("width")) || picture.naturalWidth;
    if (picture.closest("a") || picture.onclick || width <= picture.width * 1.1) return;
    Object.assign(picture, { className: "shrunk", tabIndex: 0, title: "Enlarge" });
    picture.onkeydown = (event) => event.key === "Enter" && picture.click();
    picture.onclick = () => {
      const dialog = Object.assign(document.createElement("dialog"), { className: "zoom", onclose: () => dialog.remove() });
      const close = Object.assign(document.createElement("button"), { textContent: "Close" });
      dialog.append(close, Object.assign(new Image(Math.min(width, Math.max(WIDEST_ZOOM, 2 * innerWidth))), { src: picture.src, alt: picture.alt }));
      dialog.onclick = () => dialog.close();
      document.body.append(dialog);
      dialog.showModal();
    };
  }

  // Not every browser opens the folds around the target of a link.
  function unfoldTarget() {
    const target = document.querySelector(":target");
    for (let fold; (fold = target?.closest("details:not([open])")); target.scrollIntoView()) fold.open = true;
  }

  page.classList.add("scripted");
  if (remembered()) page.dataset.theme = remembered();

  document.addEventListener("DOMContentLoaded", () => {
    document.getElementById("theme").addEventListener("click", switchTheme);
    for (const drawing of document.querySelectorAll(".page-graph figure svg")) {
      for (const name of ["mouseover", "mouseout", "focusin", "focusout"]) drawing.addEventListener(name, trace);
    }
    // On a phone the menu is one row that scrolls.
    const menu = document.querySelector(".menu");
    const current = menu?.querySelector("[aria-current]");
    if (current) menu.scrollLeft = current.offsetLeft - (menu.clientWidth - current.offsetWidth) / 2;
  });
  addEventListener("hashchange", unfoldTarget);
  addEventListener("load", () => {
    unfoldTarget();
    const sizes = new ResizeObserver((changes) => changes.forEach((change) => offerZoom(change.target)));
    for (const picture of document.querySelectorAll("main img")) sizes.observe(picture);
  });
})();
