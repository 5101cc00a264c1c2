// Finds the site's folder, unless the build named one. A link may end in index.html, and some hosts answer
// /palace with the page of /palace/. Flet's client looks for sounds and fonts below the page's own address.
{
  const base = document.querySelector("base");
  const folder = location.pathname.replace(/(\/|\/index|\/index\.html)?$/, "/");
  if (base.getAttribute("href") === "./") base.href = location.origin + folder;
  history.replaceState(history.state, "", base.href + location.search + location.hash);
}
