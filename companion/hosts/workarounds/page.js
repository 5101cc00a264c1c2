// What Flet's client needs of every page, served or offline. It runs before the client does.
(() => {
  // Flutter never starts if the browser names a language that is no language tag, such as "C" or "nb_NO".
  function repairLanguages() {
    const asTag = (name) => {
      try {
        return Intl.getCanonicalLocales(name.replace(/[.@].*/, "").replace(/_/g, "-"));
      } catch (notATag) {
        return [];
      }
    };
    const named = navigator.languages.length ? navigator.languages : [navigator.language || ""];
    const tags = named.flatMap(asTag);
    if (String(tags) === String(navigator.languages) && tags.length) return;
    const languages = tags.length ? tags : ["en"];
    Object.defineProperties(navigator, { languages: { value: languages }, language: { value: languages[0] } });
  }

  // The client adds a script from a CDN, for animations that the app has none of. The page's policy
  // would block it too, but with an error in the console at every start.
  function leaveOutRive() {
    const wanted = (node) => !String(node.src).endsWith("/rive_native.js");
    document.body.append = (...nodes) => Element.prototype.append.apply(document.body, nodes.filter(wanted));
  }

  // Flutter shows a screen reader nothing until this placeholder is clicked, on a phone at its very centre.
  function turnSemanticsOn() {
    const placeholder = document.querySelector("flt-semantics-placeholder");
    if (!placeholder) return;
    const { left, top, width, height } = placeholder.getBoundingClientRect();
    const centre = { clientX: left + width / 2, clientY: top + height / 2 };
    placeholder.dispatchEvent(new MouseEvent("click", { bubbles: true, ...centre }));
    setTimeout(turnSemanticsOn, 100);
  }

  function addStyle(rule) {
    document.head.append(Object.assign(document.createElement("style"), { textContent: rule }));
  }

  // Safari can put the semantics a screen's width from what is drawn, so that taps miss text fields
  // (flutter/flutter 190483).
  function pinSemantics() {
    addStyle("flt-semantics-host { left: 0; top: 0; }");
  }

  // Flutter sets its pointer on the whole page, so a browser may take all of it for a link, and dim it at a tap.
  function dropTapHighlight() {
    addStyle("html { -webkit-tap-highlight-color: transparent; }");
  }

  // The strips of views/runtime/root.py lie over Back and let taps through, but their semantics do not.
  function tapThroughStrips() {
    for (const id of ["message", "not-saved"]) {
      const strip = `[flt-semantics-identifier="${id}"]`;
      addStyle(`${strip}, ${strip} * { pointer-events: none !important; }`);
    }
  }

  // The client revokes a download's address straight after the click, before iOS has asked its user
  // (WebKit 211234). save_file.js counts on this delay too.
  function keepDownloads() {
    const revoke = URL.revokeObjectURL;
    URL.revokeObjectURL = (address) => void setTimeout(() => revoke.call(URL, address), 5 * 60 * 1000);
  }

  // After a tap Chromium holds messages back until it has drawn a frame. So Python's answer arrives just
  // after one, and Flutter would idle until the next before it began on it.
  function drawAnswersAtOnce() {
    const onNextFrame = requestAnimationFrame;
    let tapped = false;
    addEventListener("click", ({ target }) => (tapped = target.closest?.("flt-semantics")), { capture: true });
    window.requestAnimationFrame = (draw) => {
      if (!tapped || window.event?.type !== "message") return onNextFrame(draw);
      tapped = false;
      setTimeout(() => draw(performance.now()));
      return 0;
    };
  }

  repairLanguages();
  leaveOutRive();
  pinSemantics();
  dropTapHighlight();
  tapThroughStrips();
  keepDownloads();
  drawAnswersAtOnce();
  addEventListener("flutter-first-frame", turnSemanticsOn, { once: true });
})();
