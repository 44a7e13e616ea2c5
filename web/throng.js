// Loads the game and gives it what it asks of the page. src/app/platform/web.rs is the other half.
// The globals that are not declared here, such as `canvas` and `gl`, are the crates' scripts'.
"use strict";

/** `await throng.status()` says what the game shows after its next frame. */
const throng = (() => {
  const [cover, message, progress, again, plain] =
    ["cover", "message", "progress", "again", "plain"].map((id) => document.getElementById(id));
  /** The calls of `status` that wait for a frame. */
  const askers = [];
  const firstQuery = location.search;
  let ending = null;
  /** A link has reached the clipboard, and the game has not said so yet. */
  let hasCopied = false;
  /** A reload would lose a game, edits or given files. */
  let hasWorkToLose = false;
  /** The user's answer to `askForName`, until the game takes it. */
  let typedName = "";
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

  function status() {
    if (ending) return Promise.reject(ending);
    return new Promise((resolve, reject) => askers.push({ resolve, reject }));
  }

  /** The first message stays, because what goes wrong after it only follows from it. */
  function end(text, { reloadHelps = false } = {}) {
    if (ending) return;
    ending = new Error(text);
    message.textContent = text;
    cover.hidden = false;
    progress.hidden = true;
    again.hidden = !reloadHelps;
    plain.hidden = !location.search;
    canvas.inert = true;
    // gl.js asks for no more frames.
    blocking_event_loop = true;
    audio_context?.suspend();
    askers.splice(0).forEach(({ reject }) => reject(ending));
  }

  /** So that a reload keeps the lesson's step. `lessonQuery` is empty outside a lesson. */
  function showLessonInAddress(lessonQuery) {
    const others = new URLSearchParams(firstQuery);
    const replaced = ["lesson", "step", ...new URLSearchParams(lessonQuery).keys()];
    if (lessonQuery) replaced.push("level", "mobs", "seed", "scope", "mode", "cache");
    for (const name of replaced) others.delete(name);
    const address = new URL(location);
    address.search = [lessonQuery, others.toString()].filter(Boolean).join("&");
    history.replaceState(null, "", address);
  }

  async function copyLink(query) {
    const link = `${location.origin}${location.pathname}?${query}`;
    try {
      await navigator.clipboard.writeText(link);
      hasCopied = true;
    } catch {
      // A page that comes over plain HTTP, as in a classroom, is given no clipboard.
      setTimeout(() => prompt("Copy this link:", link));
    }
  }

  function askForName(name) {
    // After the frame, because the question stops the page.
    setTimeout(() => (typedName = prompt("The file's name:", name) ?? ""));
  }

  /** quad-snd tries only once, when a finger first lands. Browsers allow it only when it lifts. */
  function startSound() {
    if (!ending && audio_context?.state !== "running") audio_context?.resume();
  }

  function renderer() {
    const names = gl.getExtension("WEBGL_debug_renderer_info");
    return gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER) || "unknown";
  }

  function download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** One byte more than the game's limit for a file, which is enough for it to refuse one. */
  const MOST_BYTES_READ = 128 * 2 ** 20 + 1;
  /** Files that were dropped or picked, until the game takes them. */
  const givenFiles = [];

  async function readFile(file) {
    try {
      const bytes = new Uint8Array(await file.slice(0, MOST_BYTES_READ).arrayBuffer());
      return { name: file.name, bytes };
    } catch {
      return { name: file.name };
    }
  }

  async function giveFiles(files) {
    givenFiles.push(...(await Promise.all([...files].map(readFile))));
  }

  function pickFiles() {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
    input.addEventListener("change", () => giveFiles(input.files));
    input.click();
  }

  /** In place of gl.js's own, which cuts names that are not ASCII, and throws on a folder. */
  function takeDrop(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
    giveFiles(event.dataTransfer.files);
    canvas.focus();
  }

  /** quad-snd keeps for ever a sound that is deleted while the browser still decodes it. */
  const deleted = new Set();
  function deleteSound(sound) {
    for (const key of deleted.add(sound)) {
      if (audio_source_is_loaded(key) && deleted.delete(key)) audio_source_delete(key);
    }
  }

  /** What each key types, by its place. Only Chromium can list that; elsewhere each press tells. */
  const typed = {};
  function learnKey(code, key) {
    if (key?.length === 1) typed[code] = key;
  }
  function learnLayout(press) {
    const fromPress = () => {
      const isPlain = press && !press.shiftKey && !press.altKey && !press.getModifierState("AltGraph");
      if (isPlain) learnKey(press.code, press.key);
    };
    if (!navigator.keyboard) return fromPress();
    const fromList = (keys) => keys.forEach((key, code) => learnKey(code, key));
    navigator.keyboard.getLayoutMap().then(fromList, fromPress);
  }

  /** Firefox would search the page for what is typed, and gl.js loses the Slash key. */
  function takeCharacter(event) {
    if (ending || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (event.code !== "Slash") return;
    wasm_exports.key_down("/".charCodeAt(0), 0, false);
    wasm_exports.key_up("/".charCodeAt(0), 0);
  }

  const imports = {
    throng_milliseconds: () => performance.now(),
    throng_parameters: () => js_object(JSON.stringify([...new URLSearchParams(firstQuery)])),
    throng_show_lesson_in_address: (query) => showLessonInAddress(consume_js_object(query)),
    throng_copy_link: (query) => void copyLink(consume_js_object(query)),
    throng_has_just_copied() {
      const answer = hasCopied;
      hasCopied = false;
      return answer;
    },
    throng_renderer: () => js_object(renderer()),
    throng_pixel_ratio: () => devicePixelRatio,
    throng_is_touch_screen: () => matchMedia("(pointer: coarse)").matches,
    throng_is_full_screen: () => Boolean(document.fullscreenElement),
    throng_typed_characters: () => js_object(JSON.stringify(typed)),
    throng_tell: (text) => end(consume_js_object(text)),
    throng_download: (name, bytes) => download(consume_js_object(name), consume_js_object(bytes)),
    throng_composed: (name) => js_object(consume_js_object(name).normalize()),
    throng_pick_files: pickFiles,
    throng_next_file: () => js_object(givenFiles.shift()),
    throng_has_storage() {
      try {
        return Boolean(localStorage);
      } catch {
        return false;
      }
    },
    throng_stored: (name) => js_object(localStorage.getItem(`throng-${consume_js_object(name)}`) ?? ""),
    throng_store(name, json) {
      try {
        localStorage.setItem(`throng-${consume_js_object(name)}`, consume_js_object(json));
      } catch (error) {
        // A full storage must not end the game.
        console.warn(error);
      }
    },
    throng_ask_before_leaving: (mustAsk) => void (hasWorkToLose = mustAsk),
    throng_prefers_reduced_motion: () => reducedMotion.matches,
    throng_ask_for_name: (name) => askForName(consume_js_object(name)),
    throng_typed_name() {
      const name = typedName;
      typedName = "";
      return js_object(name);
    },
    throng_is_asked: () => askers.length > 0,
    throng_answer(json) {
      const answer = JSON.parse(consume_js_object(json));
      askers.splice(0).forEach(({ resolve }) => resolve(answer));
    },
    // In place of the crates' own.
    audio_source_delete: deleteSound,
    // The user can leave full screen without the game's knowing, so what it asks for is no guide.
    sapp_set_fullscreen() {
      if (document.fullscreenElement) document.exitFullscreen();
      else document.documentElement.requestFullscreen?.().catch(console.warn);
    },
  };

  /** gl.js keeps Tab, Space, Backspace, the arrows and F1 to F10 from the browser. */
  function shareKey(event) {
    if (event.metaKey || ["F5", "F11"].includes(event.code)) event.stopPropagation();
    else if (["PageUp", "PageDown"].includes(event.code) && !ending) event.preventDefault();
  }

  /** gl.js hears only the window's `resize`, which may come too early after a turn, or not at all. */
  function keepCanvasSharp(shapeBefore) {
    if (ending) return;
    const shape = [devicePixelRatio, canvas.clientWidth, canvas.clientHeight].join();
    if (shape !== shapeBefore) resize(canvas, wasm_exports.resize);
    requestAnimationFrame(() => keepCanvasSharp(shape));
  }

  async function fetchGame() {
    const response = await fetch("throng.wasm");
    if (!response.ok) throw new Error(`the server answered HTTP ${response.status} for throng.wasm`);
    const count = new TransformStream({
      transform(chunk, next) {
        progress.value += chunk.length;
        // In percent, because a server that compresses sends far fewer bytes than are counted here.
        message.textContent = `Loading… ${Math.floor(100 * progress.position)}%`;
        next.enqueue(chunk);
      },
      flush() {
        message.textContent = "Starting…";
      },
    });
    // With a type of its own, since not every server knows it.
    const headers = { "Content-Type": "application/wasm" };
    return new Response(response.body.pipeThrough(count), { headers });
  }

  function explainFailedStart(error) {
    // A module with no more than a function type that returns a SIMD vector.
    const simd = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];
    if (!globalThis.WebAssembly?.validate(new Uint8Array(simd))) {
      end(`This browser cannot run Throng. It needs WebAssembly with SIMD.\n\n${error.message}`);
    } else if (error instanceof WebAssembly.CompileError) {
      const cause = "the download was cut short or damaged, or this browser is too old";
      end(`Throng could not be loaded: ${cause}.\n\n${error.message}`, { reloadHelps: true });
    } else {
      end(`Throng could not be loaded: ${error.message}`, { reloadHelps: true });
    }
  }

  /** As gl.js's `load`, which shows no progress and keeps its errors to the console. */
  async function start() {
    // index.html has said that a script is missing.
    if (progress.hidden) return;
    if (location.protocol === "file:") {
      return end("A browser runs this page only from a web server, and not from a file.");
    }
    // The first call decides the options. Pixel art has no use for the defaults' multisampling.
    if (!canvas.getContext("webgl2", { antialias: false, alpha: false, depth: false })) {
      return end("Throng needs WebGL 2, but this browser lacks it or has turned it off.\n" +
        "Try a newer browser, or turn on hardware acceleration in its settings.");
    }
    register_plugins(plugins);
    Object.assign(importObject.env, imports);
    const { instance } = await WebAssembly.instantiateStreaming(fetchGame(), importObject);
    [wasm_exports, wasm_memory] = [instance.exports, instance.exports.memory];
    init_plugins(plugins);
    wasm_exports.main();
    await status();
    keepCanvasSharp();
    canvas.addEventListener("keypress", takeCharacter);
    cover.hidden = !ending;
    canvas.focus();
  }

  learnLayout();
  addEventListener("keydown", learnLayout, { capture: true });
  addEventListener("keydown", shareKey, { capture: true });
  for (const type of ["pointerup", "touchend", "mousedown", "keydown"]) {
    addEventListener(type, startSound, { capture: true });
  }
  addEventListener("beforeunload", (event) => {
    if (hasWorkToLose && !ending) event.preventDefault();
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", takeDrop, { capture: true });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // So that a drag still ends when it is let go outside the window.
  canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
  canvas.addEventListener("webglcontextlost", () =>
    end("The game has stopped, because the browser took its WebGL context away.\n" +
      "That can happen when the device is short of memory.", { reloadHelps: true }));
  addEventListener("error", ({ filename, error }) => {
    // A browser's extensions throw errors too.
    const isOurs = error instanceof WebAssembly.RuntimeError || filename.startsWith(location.origin);
    if (isOurs && !progress.hidden) end(`Throng crashed: ${error}`, { reloadHelps: true });
  });
  start().catch(explainFailedStart);
  return { status };
})();
