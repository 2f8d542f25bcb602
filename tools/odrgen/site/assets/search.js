
// The search. It is appended to site.js.
const root = new URL("..", document.currentScript.src);
document.addEventListener("DOMContentLoaded", () => {
  const RESULTS_AT_ONCE = 30;
  const LONGEST_NAME = 84;
  const BEFORE_MATCH = 50, PASSAGE = 180;
  const RETRY_DELAYS = [500, 2000, 5000];
  const KIND_BONUS = { class: 6, record: 5, form: 5, module: 4, scheme: 3, "glossary entry": 3, property: 2, question: 2 };
  const STATUS_WEIGHT = { "partly superseded": 0.9, superseded: 0.25, deprecated: 0.25, rejected: 0.25, removed: 0.25 };
  const [input, panel, notice, results, more] = ["search", "found", "notice", "results", "more"].map((id) => document.getElementById(id));
  // The entries of each file that has arrived, by its number, and the numbers of those on their way.
  const loaded = [], pending = new Set();
  let files = 1, namespace = "", prefix = "", failures = 0, retry = null, active = 0, most = RESULTS_AT_ONCE;

  // Loading the index

  const missing = () => Array.from({ length: files }, (_, index) => index + 1).filter((number) => !loaded[number]);

  function load() {
    clearTimeout(retry);
    retry = null;
    for (const number of missing().filter((number) => !pending.has(number))) {
      const script = Object.assign(document.createElement("script"), { src: new URL(`assets/search-${number}.js`, root) });
      // A file that loads but gives no entries, such as a host's page for signing in, has failed too.
      script.onload = script.onerror = () => {
        script.remove();
        pending.delete(number);
        if (loaded[number] && number === 1) load();
        else if (!pending.size && missing().length) failed();
        if (!pending.size || !failures) refresh();
      };
      pending.add(number);
      document.head.append(script);
    }
  }

  function failed() {
    const delay = RETRY_DELAYS[failures++];
    if (delay) retry = setTimeout(load, delay);
  }

  window.odrgenIndex = (about, rows) => {
    ({ files, namespace, prefix } = about);
    loaded[about.number] = rows.map(([label, kind, name, path, summary = "", status = "", aliases = [], passages = []]) => {
      const names = [name, name.slice(name.indexOf(":") + 1), ...aliases].map(composed);
      const texts = [...passages, ["", summary]].map(([at, text]) => ({ at, text: composed(text), key: fold(composed(text)) }));
      const keys = { label: fold(composed(label)), names: names.map(fold) };
      const all = [kind, keys.label, ...keys.names, ...texts.map((text) => text.key)].join("\n");
      return { label: composed(label), kind, name: names[0], names, path, summary, status, texts, keys, all };
    });
  };

  // Matching

  const composed = (text) => text.normalize("NFC");

  // Drops case and accents. The length stays, so that a match in the result is at the same place in the text.
  function fold(text) {
    const plain = (letter) => letter.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
    return text.replace(/[^\0-\x7f]/gu, (letter) => (plain(letter).length === letter.length ? plain(letter) : letter)).toLowerCase();
  }

  const WORD = /\d+(?:\.\d+)+|\d+|[\p{L}\p{M}]+\+*|(?!\$)\p{Sc}|\p{Extended_Pictographic}/gu;
  const UNSPACED = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;
  const isNumber = (word) => /^\d/.test(word);
  const wordsOf = (text) => (text.match(WORD) || []).map((word) => word.replace(/^0+(?=\d)/, ""));

  // A term is a word, words joined by punctuation as in ADR-0015, or a quoted phrase. Punctuation itself never counts,
  // nor do leading zeros. A number matches no longer number, so 7.8 finds 7.8a and 7.8.1, but neither 17.8 nor 7.81.
  function term(words, isQuoted) {
    const body = words.map((word) => (isNumber(word) ? "0*" : "") + word.replace(/[.+]/g, "\\$&")).join("[^\\p{L}\\p{N}]*");
    const [first, last] = [words[0], words.at(-1)];
    const end = isNumber(last) ? "(?!\\d)" : isQuoted && !UNSPACED.test(last) ? "(?!\\p{L})" : "";
    const start = isNumber(first) ? "(?<!\\d\\.?)" : UNSPACED.test(first) ? "" : "(?<!\\p{L})";
    return {
      longest: words.reduce((one, other) => (other.length > one.length ? other : one)),
      atStart: new RegExp(start + body + end, "u"),
      within: new RegExp((isQuoted || isNumber(first) ? start : "") + body + end, "u"),
      whole: new RegExp(`^[^\\p{L}\\p{N}]*${body}[^\\p{L}\\p{N}+]*$`, "u"),
    };
  }

  function parsed(typed) {
    const isIri = Boolean(namespace) && typed.includes(namespace);
    // A place in one document, as `validate` or a JSON Pointer gives it, stands for that path in all.
    const local = isIri ? typed.replace(/^<|>$/g, "").replace(namespace, "") : typed.replace(/(?<=\S)\[\d+\]/g, "[]").replace(/(?<=^#?\/\S+)\/\d+(?=\/|$)/g, "");
    const text = fold(composed(local)).replace(/\bq(?=\d+\.\d)/, "");
    const pieces = [...text.matchAll(/["“”„«»]([^"“”„«»]*)(["“”„«»]?)|[^\s"“”„«»]+/g)];
    const terms = pieces.map(([bare, quoted, closing]) => [wordsOf(quoted ?? bare), Boolean(closing)]).filter(([words]) => words.length);
    if (!terms.length) return null;
    return { terms: terms.map(([words, isQuoted]) => term(words, isQuoted)), phrase: term(wordsOf(text), false), typed: local, prefixed: isIri && `${prefix}:${local}` };
  }

  function score(entry, { terms, phrase, typed, prefixed }) {
    if (!terms.every((term) => entry.all.includes(term.longest))) return 0;
    const { label, names } = entry.keys;
    const last = names[0].split(/[.:/]/).pop();
    let total = KIND_BONUS[entry.kind] || 0;
    for (const { atStart, within, whole } of terms) {
      if (within.test(label)) total += atStart.test(label) ? 20 : 10;
      else if (names.some((name) => within.test(name))) total += within.test(entry.kind === "question" ? names[0] : last) ? 12 : 5;
      else if (entry.texts.some((text) => atStart.test(text.key))) total += Math.min(4, entry.texts.filter((text) => atStart.test(text.key)).length);
      else if (whole.test(entry.kind) && terms.length > 1) total += 20;
      else return 0;
    }
    // Whoever types an identifier wants that page, in force or not. Plain words are none.
    // A question or a section comes after the term whose path it shares, or the form whose name it has.
    const isIdentified = names.some((name) => phrase.whole.test(name) && /[^\p{L}\s]/u.test(name));
    const isSpelt = entry.names.includes(typed), isInForm = ["question", "section"].includes(entry.kind);
    if (entry.name === prefixed) return total + 1300;
    if (isIdentified || (isSpelt && /[^\p{L}\s]|.\p{Lu}/u.test(typed))) return total + (isInForm ? 1000 : isSpelt ? 1200 : 1100);
    if ([label, ...names].some((key) => phrase.whole.test(key)) || (entry.kind !== "question" && phrase.whole.test(last))) total += isSpelt ? 103 : 100;
    else if (phrase.atStart.test(label)) total += phrase.atStart.exec(label).index ? 15 : 30;
    else if (names.some((name) => phrase.atStart.test(name))) total += 10;
    else if (terms.length > 1 && entry.texts.some((text) => phrase.atStart.test(text.key))) total += 10 * terms.length;
    return total * (STATUS_WEIGHT[entry.status] || 1);
  }

  // A question and the choice that answers it are one result. So are a key's class and its property, whose pages agree.
  function ranked(query) {
    const scored = loaded.flat().map((entry) => [score(entry, query), entry]).filter(([points]) => points);
    scored.sort((a, b) => b[0] - a[0] || a[1].name.length - b[1].name.length);
    const subject = ({ kind, label, names, path }) => `${label}\n${/^(class|property)$/.test(kind) && names[1].includes(".") ? names[1] : path}`;
    const seen = new Set();
    return scored.filter(([, entry]) => !seen.has(subject(entry)) && seen.add(subject(entry)));
  }

  // Returns the part of an entry's texts that shows most of the query, and where it is, if the entry is found by one.
  function passage(entry, { terms, phrase }) {
    const isShown = (term) => [entry.keys.label, ...entry.keys.names].some((key) => term.within.test(key));
    const unseen = terms.filter((term) => !isShown(term) && !term.whole.test(entry.kind));
    const worth = ({ key }) => unseen.filter((term) => term.atStart.test(key)).length + phrase.atStart.test(key);
    if (!unseen.length) return { at: "", text: entry.summary };
    const { at, text, key } = entry.texts.reduce((best, next) => (worth(next) > worth(best) ? next : best));
    const { index } = [phrase, ...unseen].map((term) => term.atStart.exec(key)).find(Boolean);
    const space = text.indexOf(" ", index - BEFORE_MATCH);
    const start = index <= BEFORE_MATCH ? 0 : space >= 0 && space < index ? space + 1 : index - BEFORE_MATCH / 2;
    return { at, text: (start ? "…" : "") + text.slice(start) };
  }

  // Showing the results

  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  }

  function marked(text, { terms, phrase }) {
    const pattern = new RegExp([phrase, ...terms].map((term) => term.atStart.source).join("|"), "gu");
    const pieces = [];
    let end = 0;
    for (const { 0: match, index } of fold(text).matchAll(pattern)) {
      pieces.push(text.slice(end, index), element("mark", "", text.slice(index, (end = index + match.length))));
    }
    return [...pieces, text.slice(end)];
  }

  // Lets a path break after its dots, and not within a key.
  const breakable = (piece) => (piece instanceof Node ? [piece] : piece.split(/(?<=\D\.)/).flatMap((step) => (step.endsWith(".") ? [step, element("wbr", "")] : [step])));

  const cut = (text) => (text.length > PASSAGE ? `${text.slice(0, PASSAGE).replace(/\s\S{0,20}$/, "")}…` : text);

  function option(entry, number, query) {
    const { at, text } = passage(entry, query);
    const href = new URL(at && !at.startsWith("#") ? at : entry.path + at, root);
    const link = Object.assign(element("a", ""), { href, id: `result-${number}`, tabIndex: -1 });
    link.setAttribute("role", "option");
    const labels = element("span", "labels", element("span", "tag", entry.kind));
    if (entry.status) labels.prepend(element("span", `status ${entry.status}`, entry.status));
    // An alias is shown where it is what was found. Long paths differ towards their ends.
    const isFound = (key) => query.phrase.within.test(key);
    const alias = entry.kind === "record" || isFound(entry.keys.label) ? 0 : entry.keys.names.findIndex(isFound);
    const tail = (name) => (name.length > LONGEST_NAME ? `…${name.slice(-LONGEST_NAME).replace(/^[^.]*\.(?=.{20})/, "")}` : name);
    const names = [entry.name, ...(alias > 0 ? [entry.names[alias]] : [])].filter(Boolean).map(tail).join(" · ");
    link.append(element("b", "", ...marked(cut(entry.label), query)), labels, element("small", "id", ...marked(names, query).flatMap(breakable)));
    if (text) link.append(element("small", "passage", ...marked(cut(text), query)));
    return link;
  }

  function report(isQuery, count) {
    notice.className = failures && missing().length ? "banner" : "";
    if (!missing().length) return notice.replaceChildren(isQuery && !count ? "Nothing found." : "");
    if (!failures) return notice.replaceChildren(isQuery ? "Searching…" : "");
    notice.replaceChildren(loaded.length ? "Part of the search index did not load, so results may be missing. " : "The search index did not load. ");
    notice.append(retry || pending.size ? "Trying again…" : Object.assign(element("button", "", "Try again"), { onclick: start }));
  }

  function show() {
    const query = parsed(input.value.trim());
    const scored = query ? ranked(query) : [];
    results.replaceChildren(...scored.slice(0, most).map(([, entry], number) => option(entry, number, query)));
    Object.assign(more, { hidden: scored.length <= most, textContent: `Show more of the ${scored.length} results` });
    report(Boolean(input.value.trim()), scored.length);
    open(Boolean(scored.length || notice.textContent));
    select(active);
  }

  function refresh() {
    if (document.activeElement === input) show();
  }

  function start() {
    if (!retry) load();
    [active, most] = [0, RESULTS_AT_ONCE];
    show();
  }

  function showMore() {
    [active, most] = [most, most + RESULTS_AT_ONCE];
    show();
  }

  function open(isOpen) {
    panel.hidden = !isOpen;
    input.setAttribute("aria-expanded", isOpen);
  }

  function select(number) {
    const options = [...results.children];
    input.removeAttribute("aria-activedescendant");
    if (!options.length) return;
    active = (number + options.length) % options.length;
    options.forEach((option, position) => option.setAttribute("aria-selected", position === active));
    input.setAttribute("aria-activedescendant", options[active].id);
    if (active) options[active].scrollIntoView({ block: "nearest" });
    else panel.scrollTop = 0;
  }

  function onKey(event) {
    if (event.isComposing) return;
    if (event.key === "ArrowDown") active === most - 1 && !more.hidden ? showMore() : select(active + 1);
    else if (event.key === "ArrowUp") select(active - 1);
    else if (event.key === "Enter") results.children[active]?.click();
    else if (event.key === "Escape") {
      input.value = "";
      input.blur();
    } else return;
    event.preventDefault();
  }

  for (const name of ["focus", "input"]) input.addEventListener(name, start);
  input.addEventListener("keydown", onKey);
  // Closing a phone's keyboard takes the focus nowhere, and the results must stay to be read.
  input.addEventListener("blur", (event) => (event.relatedTarget || !input.value) && open(false));
  document.addEventListener("click", (event) => event.composedPath().includes(input.parentElement) || open(false));
  // Keeps the focus in the field, so that typing can go on.
  panel.addEventListener("mousedown", (event) => event.preventDefault());
  // A result may be on this very page.
  results.addEventListener("click", () => open(false));
  more.addEventListener("click", showMore);
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === input || event.metaKey || (event.ctrlKey && !event.altKey)) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
});
