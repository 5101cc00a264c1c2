// Some hosts answer /palace with the page of /palace/, whose files would then be sought one folder up.
if (!/\/(index(\.html?)?)?$/.test(location.pathname)) {
  history.replaceState(null, "", `${location.origin}${location.pathname}/${location.search}${location.hash}`);
}
document.querySelector("base").href = new URL(".", location.href).href;
