// Says the table's announcements with the device's own voices.
(() => {
  const AFTER_CANCEL_MS = 60;
  let wanted = false, unmuted = false, next;

  // Firefox on Android tags its voices with three letters, such as "eng-US" and "nob".
  function languageOf(voice) {
    try {
      return palace.languageOf(Intl.getCanonicalLocales(voice.lang.split(/[-_]/)[0])[0]);
    } catch {
      return undefined;
    }
  }

  function say(utterance) {
    utterance.onstart = () => (unmuted = true);
    speechSynthesis.speak(utterance);
  }

  // The best voice needs no network, and then has the user's own accent.
  function voiceFor(language) {
    const merit = (voice) =>
      4 * !!voice.localService + 2 * (voice.lang.replace("_", "-") === navigator.language) + !!voice.default;
    const voices = window.speechSynthesis?.getVoices() ?? [];
    return voices
      .filter((voice) => languageOf(voice) === language && (voice.localService || navigator.onLine))
      .sort((one, other) => merit(other) - merit(one))[0];
  }

  palace.answers.speak = ({ text, language }) => {
    if (!window.speechSynthesis) return false;
    const voice = voiceFor(language);
    const utterance = new SpeechSynthesisUtterance(text);
    const ownTag = palace.languageOf(navigator.language) === language && navigator.language;
    utterance.lang = voice?.lang.replace("_", "-") ?? (ownTag || palace.languages[language].voice);
    try {
      if (voice) utterance.voice = voice;
    } catch {
      // The language alone then picks the voice.
    }
    speechSynthesis.cancel();
    // Also without a listed voice: some phones list theirs only once they have spoken.
    // Not at once, as WebKit's cancel() can take the utterance that follows it too.
    clearTimeout(next);
    next = setTimeout(say, AFTER_CANCEL_MS, utterance);
    return Boolean(voice);
  };
  palace.answers.has_voice = (language) => Boolean(voiceFor(language));
  palace.answers.want_speech = (on) => {
    wanted = on;
    if (!on) clearTimeout(next);
    if (!on && window.speechSynthesis?.speaking) speechSynthesis.cancel();
  };

  // Asking starts the list loading.
  window.speechSynthesis?.getVoices();

  // An iPhone stays mute until the page has once spoken within a tap, and Python's words come after it.
  // A swipe is no tap there, and nothing tells of a refusal, so each click tries until speech has started.
  addEventListener("click", ({ target }) => {
    if (unmuted || !navigator.vendor.startsWith("Apple") || !window.speechSynthesis || speechSynthesis.speaking) return;
    if (wanted || target.closest?.('[flt-semantics-identifier^="speech-"]')) say(new SpeechSynthesisUtterance(""));
  }, true);
})();
