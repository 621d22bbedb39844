// Downloads the game and runs it, with the page's query as its command line.
// Every address but that of a server of rooms is relative, so the folder works under any path and in a frame.
"use strict";

(() => {
  const program = "deadreckon.wasm.gz";
  const [cover, progress, message, again] = ["cover", "progress", "message", "again"].map((id) => document.getElementById(id));
  const navigation = performance.getEntriesByType("navigation")[0]?.type;
  let link; // the page's address as it was given, with any password
  // The server of rooms: the one that "make web SERVER=" named, or else the page's own host once it has shown itself to be one.
  let server = document.querySelector("meta[name=deadreckon-server]")?.content ?? "";

  async function findServer() {
    try {
      const response = server ? null : await fetch("rooms", { cache: "no-store" });
      const answer = await response?.json();
      if (answer && ("rooms" in answer || (response.status === 429 && "error" in answer))) {
        server = new URL(".", location.href).href;
      }
    } catch {} // a plain host or a static site
  }

  function stop(text, role = "alert") {
    message.setAttribute("role", role);
    message.textContent = text;
    progress.hidden = true;
    cover.hidden = false;
  }

  function whatIsMissing() {
    if (location.protocol === "file:") {
      return "A browser does not run the game from a file. Put this folder on a web server, or run: deadreckon serve";
    }
    if (!window.WebAssembly || !window.DecompressionStream) {
      return "The game needs WebAssembly and a browser from 2023 or later.";
    }
    const gl = document.createElement("canvas").getContext("webgl2");
    if (!gl) {
      return "The game needs WebGL 2, which this browser lacks or has turned off.\nTurn on hardware acceleration in its settings, or try another browser.";
    }
    gl.getExtension("WEBGL_lose_context")?.loseContext();
    return "";
  }

  async function download() {
    const response = await fetch(program);
    if (!response.ok) {
      throw new Error(`${program}: the server answers ${response.status}`);
    }
    // The length counts bytes before any unpacking by the browser, and then says nothing of ours.
    const total = response.headers.has("Content-Encoding") ? 0 : Number(response.headers.get("Content-Length"));
    const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
    const reader = response.body.getReader();
    const chunks = [];
    for (let loaded = 0, next; !(next = await reader.read()).done; ) {
      chunks.push(next.value);
      loaded += next.value.length;
      if (total) {
        progress.value = loaded / total;
      }
      message.textContent = `Loading ${megabytes(loaded)}${total ? " of " + megabytes(total) : ""} MB`;
    }
    return new Blob(chunks);
  }

  async function compile(file) {
    // Some servers label a .gz file so that the browser has unpacked it already.
    const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
    const stream = first === 0x1f && second === 0x8b ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
    return WebAssembly.compileStreaming(new Response(stream, { headers: { "Content-Type": "application/wasm" } }));
  }

  // Takes a password out of the address bar, where it would be seen, bookmarked and passed on.
  // The tab keeps the whole link in sessionStorage, and follows it again after a reload.
  function hidePassword(returning) {
    const key = "deadreckon.link";
    const shown = new URL(location.href);
    link = new URL(location.href);
    if (/[#&]password=/.test(shown.hash)) {
      shown.hash = "";
    }
    if (shown.searchParams.has("password")) {
      shown.searchParams.delete("password");
    }
    try {
      const kept = JSON.parse(sessionStorage.getItem(key));
      if (shown.href !== link.href) {
        sessionStorage.setItem(key, JSON.stringify({ shown: shown.href, link: link.href }));
      } else if (returning && kept?.shown === shown.href) {
        link = new URL(kept.link);
      } else {
        sessionStorage.removeItem(key);
      }
    } catch {} // without storage, a reload asks for the password
    if (shown.href !== location.href) {
      history.replaceState(null, "", shown);
    }
  }

  // What the tab remembers: the secret by which hosts know its player again, and its seat in a match.
  // It is in sessionStorage, which lasts through a reload and ends with the tab.
  async function recall() {
    const key = "deadreckon.tab";
    let kept = {};
    const keep = (changes) => {
      Object.assign(kept, changes);
      try {
        sessionStorage.setItem(key, JSON.stringify(kept));
      } catch {} // without storage, a reload makes a new player
    };
    try {
      kept = { ...JSON.parse(sessionStorage.getItem(key)) };
    } catch {}

    // A duplicated tab gets a copy of sessionStorage, but must be another player. The copy says "open".
    // So does the storage of a page that froze and was reloaded, but then no other tab answers to its secret.
    const tabs = window.BroadcastChannel && new BroadcastChannel(key);
    const answered = () =>
      new Promise((resolve) => {
        tabs?.addEventListener("message", ({ data }) => data.mine === kept.secret && resolve(true));
        tabs?.postMessage({ whose: kept.secret });
        setTimeout(resolve, 500, false);
      });
    const reloaded = navigation === "reload" || document.wasDiscarded;
    if (!kept.secret || (kept.open && (!reloaded || (await answered())))) {
      kept.secret = crypto.getRandomValues(new Uint32Array(4)).join("-");
    }
    tabs?.addEventListener("message", ({ data }) => data.whose === kept.secret && tabs.postMessage({ mine: kept.secret }));
    addEventListener("pagehide", () => keep({ open: false }));
    addEventListener("pageshow", () => keep({ open: true }));
    keep({ open: true });

    const returning = kept.address === link.href && (navigation !== "navigate" || readOptions().has("join"));
    const keepSeat = (seat, query) => {
      showRoom(query);
      keep({ seat, address: link.href });
    };
    return { secret: kept.secret, seat: (returning && kept.seat) || "", keepSeat, server: () => server, covered };
  }

  // How much of each edge lies under a notch or a home bar. Only CSS is told, so the cover's border holds the widths.
  const coverStyle = getComputedStyle(cover);
  function covered() {
    return ["Top", "Right", "Bottom", "Left"].map((edge) => parseFloat(coverStyle[`border${edge}Width`]));
  }

  // Makes the address bar a room's link, or with no query, takes the room out of it.
  function showRoom(query) {
    const given = new URLSearchParams(location.search);
    if (query && (given.has("join") || given.has("room"))) {
      // The player's own options stay for a reload. A name, or watching, would pass to whoever is sent the link.
      const own = [...given].filter(([name]) => !["join", "room", "fingerprint", "password", "name", "spectate"].includes(name));
      query = String(new URLSearchParams([...new URLSearchParams(query), ...own]));
    }
    if (query || given.has("room")) {
      link = Object.assign(new URL(location.href), { search: query, hash: "" });
      history.replaceState(null, "", link);
    }
  }

  // A password goes after the #, which a browser sends to no server and no log. The game reads it from the address to join.
  function readOptions() {
    const options = new Map([...link.searchParams].filter(([name]) => /^[a-z][\w-]*$/i.test(name)));
    options.delete("fingerprint"); // for the desktop game
    const password = /[#&]password=/.test(link.hash);
    if (options.has("join") || options.has("room") || (password && options.size === 0)) {
      const given = options.get("join") || "1";
      const host = given === "1" && server ? server : given;
      options.set("join", password ? (host === "1" ? link.href : host).split("#")[0] + link.hash : host);
    }
    return options;
  }

  function commandLine(options) {
    const flags = [...options].map(([name, value]) => (value ? `-${name}=${value}` : `-${name}`));
    return flags.length ? ["deadreckon", "play", ...flags] : ["deadreckon"];
  }

  // Ebitengine cancels every key that reaches its canvas, so the browser's own keys stop short of it.
  function leaveToBrowser(event) {
    const command = (event.ctrlKey || event.metaKey) && !event.altKey;
    const tools = event.shiftKey && /^[ij]$/i.test(event.key);
    if (/^F(5|6|11|12)$/.test(event.key) || (command && (tools || event.code === "KeyR" || /^([rl0-9+=-]|Tab)$/i.test(event.key)))) {
      event.stopPropagation();
    }
  }

  // Runs the program until it exits, and returns its exit code and the end of its standard error.
  async function run(module, argv) {
    const go = new Go();
    const outcome = { code: 0, said: "" };
    const write = fs.writeSync;
    const decoder = new TextDecoder();
    fs.writeSync = (descriptor, bytes) => {
      if (descriptor === 2) {
        outcome.said = (outcome.said + decoder.decode(bytes, { stream: true })).slice(-20000);
      }
      return write.call(fs, descriptor, bytes);
    };
    go.argv = argv;
    go.exit = (code) => (outcome.code = code);
    const running = go.run(await WebAssembly.instantiate(module, go.importObject));
    cover.hidden = true;
    await running;
    fs.writeSync = write;
    document.querySelectorAll("canvas").forEach((canvas) => canvas.remove());
    return outcome;
  }

  async function play(module) {
    for (const options = readOptions(); ; ) {
      const { code, said } = await run(module, commandLine(options));
      // Links pick up tags such as utm_source on their way, which are not the player's mistake.
      const unknown = /flag provided but not defined: -([\w-]+)/.exec(said);
      if (unknown && options.delete(unknown[1])) {
        console.warn(`Deadreckon has no option "${unknown[1]}"`);
        continue;
      }
      again.hidden = false;
      if (code === 0) {
        return stop("Thanks for playing.", "status");
      }
      return stop((/^deadreckon: (.*)/ms.exec(said)?.[1] ?? `The game stopped.\n${said}`).slice(0, 600));
    }
  }

  async function main() {
    hidePassword(navigation !== "navigate" || ["join", "room"].some((name) => new URLSearchParams(location.search).has(name)));
    addEventListener("hashchange", () => hidePassword(false));
    const missing = whatIsMissing();
    if (missing) {
      return stop(missing);
    }
    message.textContent = "Loading";
    const found = findServer();
    const [file, tab] = await Promise.all([download(), recall()]);
    window.deadreckonTab = tab;
    addEventListener("keydown", leaveToBrowser, true);
    message.textContent = "Starting";
    // The title should open with its final buttons, but not wait long for them.
    const [module] = await Promise.all([compile(file), Promise.race([found, new Promise((resolve) => setTimeout(resolve, 1000))])]);
    await play(module);
  }

  main().catch((error) => stop(`The game could not be loaded.\n${error.message}`));
})();
