// Symptom: Flet gives Python no way to call a script of the page.
// Python stores a preference under a reserved name instead, which ends here and never in the storage.
// An answer of false fails that call. The other end is `ask_page` in views/runtime/workarounds.py.
window.palace = { answers: { language: (code) => void (document.documentElement.lang = code) } };
(() => {
  const reserved = `flutter.${document.currentScript.dataset.key}`;
  const store = Storage.prototype.setItem;
  Storage.prototype.setItem = function (key, value) {
    if (key !== reserved) return store.call(this, key, value);
    // Flutter has encoded Python's JSON once more.
    const [request, facts] = JSON.parse(JSON.parse(value));
    if (palace.answers[request](facts) === false) throw new Error(`The page says no to ${request}`);
  };
})();
