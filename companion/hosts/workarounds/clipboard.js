// Symptom: Safari copies and shares only within the tap, where Flet does it without telling Python how it
// went; and a plain http page has no clipboard at all. This keeps the outcome, and lends such a page one.
(() => {
  let failed = false;

  async function copySelection(text) {
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    // Safari copies only while something is selected.
    const scrap = Object.assign(document.createElement("span"), { textContent: text });
    scrap.style.cssText = "position:fixed;opacity:0;user-select:text;-webkit-user-select:text";
    document.body.append(scrap);
    getSelection().selectAllChildren(scrap);
    addEventListener("copy", fill, true);
    const copied = document.execCommand("copy");
    removeEventListener("copy", fill, true);
    scrap.remove();
    if (!copied) throw new Error("The browser would not copy");
  }

  if (!navigator.clipboard) {
    Object.defineProperty(navigator, "clipboard", { value: { writeText: copySelection }, configurable: true });
  }
  const write = navigator.clipboard.writeText.bind(navigator.clipboard);
  navigator.clipboard.writeText = async (text) => {
    failed = false;
    try {
      await write(text);
    } catch {
      failed = true;
    }
  };
  palace.answers.has_copied = () => !failed;
  palace.answers.can_share = () => Boolean(navigator.share);
})();
