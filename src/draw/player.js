// The controls that every page has: step, play and scrub, by mouse and by keyboard.
/* exported element, startPlayer */
"use strict";

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * Starts at the last frame, where the picture is complete.
 * @param {(frame: number) => string} show Shows a frame, and returns a few words on it.
 * @returns {{redraw: () => void, seek: (frame: number) => void}}
 */
function startPlayer(show) {
  const slider = element("frame", HTMLInputElement);
  const speed = element("speed", HTMLSelectElement);
  const play = element("play", HTMLButtonElement);
  const status = element("status", HTMLOutputElement);
  const last = Number(slider.max);
  const framesPerSecond = Math.max(1.5, last / 12);
  let frame = last;
  let animation = 0;

  /** @param {number} wanted */
  function go(wanted) {
    frame = Math.max(0, Math.min(last, wanted));
    slider.valueAsNumber = frame;
    status.value = show(frame);
  }

  function pause() {
    cancelAnimationFrame(animation);
    animation = 0;
    play.classList.remove("playing");
  }

  /** @param {number} wanted */
  function seek(wanted) {
    pause();
    go(wanted);
  }

  function resume() {
    if (frame === last) go(0);
    let position = frame;
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      const seconds = Math.min(now - before, 250) / 1000; // a hidden tab gets no ticks
      position += seconds * framesPerSecond * Number(speed.value);
      before = now;
      if (Math.floor(position) > frame) go(Math.floor(position));
      if (frame === last) pause();
      else animation = requestAnimationFrame(tick);
    };
    play.classList.add("playing");
    animation = requestAnimationFrame(tick);
  }

  const toggle = () => (animation ? pause() : resume());

  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    " ": toggle,
    ArrowLeft: () => seek(frame - 1),
    ArrowRight: () => seek(frame + 1),
    Home: () => seek(0),
    End: () => seek(last),
  };
  document.addEventListener("keydown", (event) => {
    const action = keys[event.key];
    const hasOwnSpace =
      event.target instanceof Element && event.target.matches("button, select, [type=checkbox]");
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === " " && hasOwnSpace) return;
    event.preventDefault();
    action();
  });
  play.onclick = toggle;
  element("back", HTMLButtonElement).onclick = () => seek(frame - 1);
  element("step", HTMLButtonElement).onclick = () => seek(frame + 1);
  slider.oninput = () => seek(slider.valueAsNumber);

  go(last);
  return { redraw: () => go(frame), seek };
}
