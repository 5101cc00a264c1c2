// Keeps this browser's key, and shows it to the server. hosts/gate.py is the other end.
// It lies in localStorage, which belongs to one port. A cookie would go to every port of the address.
(() => {
  const { stored, protocol } = document.currentScript.dataset;
  let withoutStorage = [];

  // The latest first. There are several only until the server has said which of them counts.
  function held() {
    try {
      return [...new Set([...withoutStorage, ...localStorage.getItem(stored)?.match(/[0-9a-f]{32}/g) ?? []])];
    } catch {
      return withoutStorage;
    }
  }

  function hold(keys) {
    try {
      localStorage.setItem(stored, keys.join());
      withoutStorage = [];
    } catch {
      withoutStorage = keys;
    }
  }

  function showRefusal(why) {
    location.replace(`${location.origin}${location.pathname}?refused=${why}${location.hash}`);
  }

  // No answer means no network, which is no refusal.
  palace.checkAdmission = async ({ needsRoom }) => {
    const shown = held().join();
    const answer = await fetch("/admission", { headers: { Authorization: `Bearer ${shown}` } }).catch(() => null);
    if (answer?.status === 403) showRefusal("withdrawn");
    if (answer?.status === 429 && needsRoom) showRefusal("full");
    if (!answer?.ok) return;
    const { key } = await answer.json();
    if (held().join() === shown) hold([key]);
  };

  // The server sends this page for an address with a key only if that key is good.
  const address = new URL(location.href);
  if (address.searchParams.has("key")) {
    hold([...new Set([address.searchParams.getAll("key").pop(), ...held()])]);
    address.search = "";
    history.replaceState(history.state, "", address.href);
  }
  if (held().length) palace.checkAdmission({ needsRoom: false });
  else showRefusal("private");

  // A page can set no other header on a websocket.
  window.WebSocket = class extends WebSocket {
    constructor(url, protocols) {
      super(url, new URL(url, location.href).host === location.host ? [protocol, ...held()] : protocols);
    }
  };
})();
