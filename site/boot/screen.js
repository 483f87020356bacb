// The loading screen, and what it says when the page cannot run.
// A classic script, because browsers load no modules from a file:// address.
(() => {
  const DOWNLOAD_SHARE = 0.6;
  const STEPS = {
    python: [0.65, "Starting Python"],
    picture: [0.8, "Running the circuits"],
    controls: [0.96, "Almost there"],
    update: [0, "Fetching a newer skerry"],
  };
  const TROUBLES = {
    file: [
      "This page needs a web server",
      "Browsers will not run it straight from a folder. Run “skerry serve”, or “python build.py serve” in the project, or put this folder on any static host.",
    ],
    browser: [
      "This browser cannot run skerry",
      "It needs WebAssembly, which is missing here, too old or switched off. Open the link in a current Chrome, Edge, Firefox or Safari, or allow WebAssembly for this site.",
    ],
    download: [
      "A download failed",
      "Part of skerry did not arrive. Check your connection and try again: your world is safe in the link.",
      "Try again",
    ],
    stopped: [
      "skerry has stopped",
      "Python ended unexpectedly, perhaps for lack of memory. Your world is safe in the link, and restarting opens it again.",
      "Restart",
    ],
  };

  const cover = document.getElementById("loading");
  const part = (name) => document.getElementById(`loading-${name}`);
  let failed = false;

  function advance(share, words) {
    part("progress").value = Math.max(part("progress").value, share);
    part("status").textContent = words;
  }

  const screen = {
    step: (name) => advance(...STEPS[name]),
    restart() {
      part("world")?.remove();
      part("progress").value = 0;
      advance(0, "Starting Python another way, which takes longer");
    },
    downloaded(done, total) {
      const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
      if (done >= total) return screen.step("python");
      advance((DOWNLOAD_SHARE * done) / total, `Fetching Python: ${megabytes(done)} of ${megabytes(total)} MB`);
    },
    showWorld(png) {
      const image = Object.assign(new Image(), { id: "loading-world", alt: "A first look at this link's world" });
      image.onload = () => {
        URL.revokeObjectURL(image.src);
        if (!cover.hidden) part("picture").append(image);
      };
      image.src = URL.createObjectURL(new Blob([png], { type: "image/png" }));
    },
    /** Whether the page is there to be used. */
    close() {
      cover.hidden = !failed;
      document.getElementById("app").inert = failed;
      if (!failed) part("world")?.remove(); // the link will have moved on if this is seen again
      return !failed;
    },
    fail(trouble, detail = "") {
      if (failed) return;
      failed = true;
      const [title, advice, action] = TROUBLES[trouble];
      part("title").textContent = title;
      part("advice").textContent = advice;
      part("detail").textContent = detail.trim().split("\n").pop();
      Object.assign(part("retry"), { textContent: action, hidden: !action, onclick: () => location.reload() });
      cover.hidden = part("trouble").hidden = false;
      part("waiting").hidden = document.getElementById("app").inert = true;
      part("retry").focus();
      document.documentElement.dataset.state = "error";
      if (detail) console.error(detail);
    },
  };

  if (location.protocol === "file:") screen.fail("file");
  else if (!globalThis.WebAssembly) screen.fail("browser");
  else {
    import("./main.js").then(
      (main) => main.start(screen),
      (error) => screen.fail("download", error.message),
    );
  }
})();
