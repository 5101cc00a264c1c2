// Says the table's announcements with the device's own voices.
(() => {
  let wanted = false;

  // The best voice needs no network, and then has the user's own accent.
  function voiceFor(language) {
    const merit = (voice) =>
      4 * !!voice.localService + 2 * (voice.lang.replace("_", "-") === navigator.language) + !!voice.default;
    const voices = window.speechSynthesis?.getVoices() ?? [];
    return voices
      .filter((voice) => palace.languageOf(voice.lang) === language && (voice.localService || navigator.onLine))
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
    speechSynthesis.speak(utterance);
    return Boolean(voice);
  };
  palace.answers.has_voice = (language) => Boolean(voiceFor(language));
  palace.answers.want_speech = (on) => {
    wanted = on;
    if (!on && window.speechSynthesis?.speaking) speechSynthesis.cancel();
  };

  // Asking starts the list loading.
  window.speechSynthesis?.getVoices();

  // An iPhone stays mute until the page has once spoken within a tap, and Python's words come after it.
  addEventListener("touchend", function unmute({ target }) {
    if (!(wanted || target.closest?.('[flt-semantics-identifier^="speech-"]'))) return;
    removeEventListener("touchend", unmute, true);
    if (navigator.vendor.startsWith("Apple")) window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
  }, true);
})();
