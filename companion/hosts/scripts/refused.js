// On the page that refuses a visitor. A reload tries again, and an old link does not shut the owner out.
(async () => {
  const { stored } = document.currentScript.dataset;
  const hadKey = new URLSearchParams(location.search).has("key");
  history.replaceState(null, "", location.origin + location.pathname + location.hash);
  // Only the key is taken, so a pasted link cannot lead to another site.
  document.forms[0]?.addEventListener("submit", (event) => {
    event.preventDefault();
    location.replace(`${location.origin}/?${event.target.link.value.match(/key=[0-9a-f]{32}/)[0]}`);
  });
  const keys = hadKey && localStorage.getItem(stored);
  if (!keys) return;
  const answer = await fetch("/admission", { headers: { Authorization: `Bearer ${keys}` } });
  if (answer.ok && (await answer.json()).owner) location.reload();
})();
