// How this tab can become an icon on the home screen.
function homeScreen(tell) {
  const standalone = matchMedia("(display-mode: standalone)");
  // An iPad calls itself a Mac, but no Mac has a touch screen.
  const { userAgent, maxTouchPoints } = navigator;
  const onIphone = /iPhone|iPad|iPod/.test(userAgent) || (/Macintosh/.test(userAgent) && maxTouchPoints > 1);
  let offer = null, installed = false;

  function look() {
    const way = onIphone ? "iphone" : offer ? "prompt" : "menu";
    tell({ install_by: installed || standalone.matches || navigator.standalone ? null : way });
  }

  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    offer = event;
    look();
  });
  addEventListener("appinstalled", () => {
    installed = true;
    look();
  });
  standalone.onchange = look;
  look();

  return {
    // The browser allows this for a few seconds after a tap, and once for each offer.
    install() {
      offer?.prompt();
      offer = null;
      look();
    },
  };
}
