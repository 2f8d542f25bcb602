// Some hosts add no "/" to a folder's address, so the root is found by taking the name off the address.
(() => {
  const decoded = (text) => { try { return decodeURIComponent(text); } catch { return text; } };
  const path = location.pathname.replace(/\/(index\.html)?$/, "");
  const links = [...document.querySelectorAll("a[data-path]")];
  for (const fragment of [location.hash.slice(1), ""]) for (const read of [String, decoded]) {
    const link = links.find((a) => read(path).endsWith(read(a.dataset.path)) && read(a.name) === read(fragment));
    if (!link) continue;
    const [page, anchor = ""] = link.getAttribute("href").replace(/^(\.\.\/)+/, "").split("#");
    const pathname = `${read(path).slice(0, -read(link.dataset.path).length)}/${page}`;
    return location.replace(Object.assign(new URL(location), { pathname, hash: anchor, search: "" }));
  }
})();
