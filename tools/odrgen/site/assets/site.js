"use strict";
(() => {
  const MOST_RESULTS = 30;
  const LONGEST_NAME = 84;
  const KIND_BONUS = { class: 6, record: 5, form: 5, module: 4, scheme: 3, "glossary entry": 3, property: 2 };
  const root = new URL("..", document.currentScript.src);
  const page = document.documentElement;
  const entries = [];
  let input, results, active = 0, requested = 0, complete = false;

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

  const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

  function loadNext() {
    const script = document.createElement("script");
    script.src = new URL(`assets/search-${++requested}.js`, root);
    document.head.append(script);
  }

  window.odrgenIndex = (rows, isLast) => {
    for (const [label, kind, name, path, summary, further] of rows) {
      const keys = { label: fold(label), name: fold(name), text: fold(`${summary} ${further}`) };
      keys.last = keys.name.split(/[.:]/).pop();
      entries.push({ label, kind, name, path, summary, keys });
    }
    complete = isLast;
    if (!complete) loadNext();
    if (document.activeElement === input) show();
  };

  function score({ keys, kind }, query, words) {
    let total = [keys.label, keys.name, keys.last].includes(query) ? 100 : keys.label.startsWith(query) ? 30 : 0;
    for (const word of words) {
      if (keys.label.includes(word)) total += ` ${keys.label}`.includes(` ${word}`) ? 20 : 10;
      else if (keys.name.includes(word)) total += keys.last.includes(word) ? 12 : 5;
      else if (keys.text.includes(word)) total += 1;
      else return 0;
    }
    return total + (KIND_BONUS[kind] || 0);
  }

  function element(tag, className, text) {
    return Object.assign(document.createElement(tag), { className, textContent: text });
  }

  function option(entry, number) {
    const link = Object.assign(element("a", "", ""), { href: new URL(entry.path, root), id: `result-${number}` });
    link.setAttribute("role", "option");
    link.tabIndex = -1;
    link.append(element("b", "", entry.label), element("span", "tag", entry.kind));
    // Long paths differ towards their ends.
    const name = entry.name.length > LONGEST_NAME ? `…${entry.name.slice(-LONGEST_NAME)}` : entry.name;
    link.append(element("small", "", [name, entry.summary].filter(Boolean).join(" · ")));
    return link;
  }

  function show() {
    const query = fold(input.value.trim());
    const words = query.split(/\s+/);
    const scored = query ? entries.map((entry) => [score(entry, query, words), entry]).filter(([n]) => n) : [];
    scored.sort((a, b) => b[0] - a[0] || a[1].name.length - b[1].name.length);
    results.replaceChildren(...scored.slice(0, MOST_RESULTS).map(([, entry], number) => option(entry, number)));
    if (!scored.length) results.append(element("p", "", complete ? "Nothing found." : "Searching…"));
    if (scored.length > MOST_RESULTS) results.append(element("p", "", `${scored.length - MOST_RESULTS} more: add a word.`));
    open(Boolean(query));
    select(0);
  }

  function open(isOpen) {
    results.hidden = !isOpen;
    input.setAttribute("aria-expanded", isOpen);
  }

  function select(number) {
    const options = results.querySelectorAll("a");
    input.removeAttribute("aria-activedescendant");
    if (!options.length) return;
    active = (number + options.length) % options.length;
    options.forEach((each, position) => each.setAttribute("aria-selected", position === active));
    input.setAttribute("aria-activedescendant", options[active].id);
    options[active].scrollIntoView({ block: "nearest" });
  }

  function onKey(event) {
    if (event.isComposing) return;
    if (event.key === "ArrowDown") select(active + 1);
    else if (event.key === "ArrowUp") select(active - 1);
    else if (event.key === "Enter") results.querySelectorAll("a")[active]?.click();
    else if (event.key === "Escape") {
      input.value = "";
      show();
      input.blur();
    } else return;
    event.preventDefault();
  }

  // In the decision graph, the record under the pointer or in focus keeps its arcs, and the others fade.
  function trace(event) {
    const drawing = event.currentTarget;
    const row = [...drawing.querySelectorAll("a")].indexOf(event.type.endsWith("out") ? null : event.target.closest("a"));
    for (const arc of drawing.querySelectorAll("[data-ends]")) {
      arc.classList.toggle("faded", row >= 0 && !arc.dataset.ends.split(" ").includes(String(row)));
    }
  }

  page.classList.add("scripted");
  if (remembered()) page.dataset.theme = remembered();

  document.addEventListener("DOMContentLoaded", () => {
    input = document.getElementById("search");
    results = document.getElementById("results");
    document.getElementById("theme").addEventListener("click", switchTheme);
    for (const name of ["focus", "input"]) input.addEventListener(name, () => (requested ? show() : loadNext()));
    input.addEventListener("keydown", onKey);
    input.addEventListener("blur", () => open(false));
    // Keeps the focus in the field, or the list would close before the click lands.
    results.addEventListener("mousedown", (event) => event.preventDefault());
    for (const figure of document.querySelectorAll("figure:has([data-ends])")) {
      for (const name of ["mouseover", "mouseout", "focusin", "focusout"]) figure.addEventListener(name, trace);
    }
    document.addEventListener("keydown", (event) => {
      if (event.key !== "/" || event.target === input || event.metaKey || (event.ctrlKey && !event.altKey)) return;
      event.preventDefault();
      input.focus();
      input.select();
    });
  });
})();
