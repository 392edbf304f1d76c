// Plays back the frames of a schedule that gossip.c wrote into the page.
/* global element, startPlayer */
"use strict";

/**
 * Lists are by round, from 0. Arc a ^ 1 is arc a reversed. Amounts are in parts of a packet.
 * @typedef {object} Frames
 * @property {number[][]} loads Pairs of an arc and the change in its load.
 * @property {number[][]} buffers Pairs of a node and the change in what waits there.
 * @property {string[]} colors
 * @property {number[]} senders The node at the tail of each arc.
 * @property {number} parts
 * @property {number} mostLoad In one round.
 * @property {number} mostTotal In all rounds.
 * @property {number} mostBuffers In whole packets.
 */

/**
 * @typedef {object} Route One packet's way.
 * @property {number[][]} sends By round: 4 * arc, + 2 if only a part goes, + 1 if it is a sum.
 * @property {[node: number, first: number, last: number][]} waits
 */

/**
 * Touches only the elements whose value has changed, which keeps large fabrics smooth.
 * @param {string} selector
 * @param {(target: Element, value: number) => void} paint
 * @returns {(values: Int32Array) => void}
 */
function painter(selector, paint) {
  const targets = [...document.querySelectorAll(selector)];
  const shown = new Int32Array(targets.length).fill(-1);
  return (values) =>
    values.forEach((value, i) => {
      if (value !== shown[i]) paint(targets[i], (shown[i] = value));
    });
}

/**
 * @param {Frames} frames
 * @returns {(round: number, packet: number) => void}
 */
function packetView(frames) {
  // What is painted is a round times FLAGS, plus flags.
  const [SUM, PART, FRESH, WAITS, ROOT, FLAGS] = [1, 2, 4, 8, 16, 32];
  const routes = document.querySelectorAll(".route");
  const paintArcs = painter("#tree .arc", (arc, value) => {
    const round = Math.floor(value / FLAGS);
    arc.setAttribute("display", round ? "inline" : "none");
    if (!round) return;
    arc.setAttribute("color", frames.colors[round]);
    arc.classList.toggle("part", (value & PART) !== 0);
    arc.classList.toggle("fresh", (value & FRESH) !== 0);
    for (const label of arc.querySelectorAll("text")) label.textContent = String(round);
  });
  const paintNodes = painter("#tree .node", (node, value) => {
    const round = Math.floor(value / FLAGS);
    node.setAttribute("color", round ? frames.colors[round] : "#c9ccd6");
    node.classList.toggle("waits", (value & WAITS) !== 0);
    node.classList.toggle("root", (value & ROOT) !== 0);
  });

  /** @type {{packet: number, route: Route}} */
  let followed = { packet: -1, route: { sends: [], waits: [] } };
  return (round, packet) => {
    if (packet !== followed.packet)
      followed = { packet, route: JSON.parse(routes[packet].innerHTML) };
    const arcs = new Int32Array(frames.senders.length);
    const nodes = new Int32Array(routes.length);
    const sends = followed.route.sends.slice(0, round + 1);
    const isSpreading = sends.some((codes) => codes.some((code) => !(code & SUM)));
    sends.forEach((codes, when) => {
      for (const code of codes) {
        if (isSpreading && code & SUM) continue; // an all-reduce shows one tree at a time
        const arc = code >> 2;
        arcs[arc] = when * FLAGS + (code & PART) + (when === round ? FRESH : 0);
        nodes[frames.senders[code & SUM ? arc : arc ^ 1]] = when * FLAGS;
      }
    });
    for (const [node, first, last] of followed.route.waits)
      if (first <= round && round <= last) nodes[node] |= WAITS;
    nodes[packet] |= ROOT;
    paintArcs(arcs);
    paintNodes(nodes);
  };
}

/**
 * Adds up the changes to a round: from the round shown last if that is earlier, or else from 0.
 * @param {number[][]} changes
 * @param {number} count
 * @returns {(round: number) => {now: Int32Array, total: Int32Array}}
 */
function tape(changes, count) {
  const now = new Int32Array(count);
  const total = new Int32Array(count);
  let position = 0;
  return (round) => {
    if (round < position) {
      position = 0;
      now.fill(0);
      total.fill(0);
    }
    while (position < round) {
      const pairs = changes[++position];
      for (let i = 0; i < pairs.length; i += 2) now[pairs[i]] += pairs[i + 1];
      for (let i = 0; i < count; i++) total[i] += now[i];
    }
    return { now, total };
  };
}

/**
 * @param {Frames} frames
 * @param {string[]} names
 * @returns {(round: number, soFar: boolean) => void}
 */
function fabricView(frames, names) {
  const LEVELS = 5;
  const lanes = [...document.querySelectorAll(".lane")];
  const routers = [...document.querySelectorAll(".router")];
  const loadsAt = tape(frames.loads, lanes.length);
  const buffersAt = tape(frames.buffers, routers.length);

  /** @type {(amount: number, most: number) => number} */
  const level = (amount, most) => Math.ceil((LEVELS * amount) / Math.max(most, 1));
  /** @param {number} parts */
  const packets = (parts) =>
    `${Number((parts / frames.parts).toFixed(2))} packet${parts === frames.parts ? "" : "s"}`;

  const paintLanes = painter(".lane", (lane, load) => lane.setAttribute("class", `lane l${load}`));
  const paintRouters = painter(".router", (router, waiting) => {
    router.setAttribute("class", `router b${level(waiting, frames.mostBuffers)}`);
    const label = router.querySelector("text");
    if (label) label.textContent = waiting ? String(waiting) : "";
  });

  let shown = 0;
  /** @type {Element | null} */
  let pointed = null;
  function describe() {
    const arc = pointed ? lanes.indexOf(pointed) : -1;
    const node = pointed ? routers.indexOf(pointed) : -1;
    let words = "point at a link or a node";
    if (node >= 0) words = `${names[node]} holds ${packets(buffersAt(shown).now[node])} in buffers`;
    if (arc >= 0) {
      const { now, total } = loadsAt(shown);
      const ends = `${names[frames.senders[arc]]} → ${names[frames.senders[arc ^ 1]]}`;
      words = `${ends}: ${packets(now[arc])} now, ${packets(total[arc])} so far`;
    }
    element("readout", HTMLElement).textContent = words;
  }
  element("traffic", SVGElement).onpointerover = (event) => {
    pointed = event.target instanceof Element ? event.target.closest(".lane, .router") : null;
    describe();
  };
  element("buffer-key", HTMLElement).textContent = frames.mostBuffers
    ? `up to ${packets(frames.mostBuffers * frames.parts)} in a node's buffers`
    : "no packet ever waits";

  return (round, soFar) => {
    shown = round;
    const { now, total } = loadsAt(round);
    const most = soFar ? frames.mostTotal : frames.mostLoad;
    paintLanes((soFar ? total : now).map((load) => level(load, most)));
    paintRouters(buffersAt(round).now.map((parts) => Math.ceil(parts / frames.parts)));
    element("load-key", HTMLElement).textContent = `up to ${packets(most)} each way`;
    describe();
  };
}

function playGossip() {
  /** @type {Frames} */
  const frames = JSON.parse(element("frames", HTMLScriptElement).text);
  const packet = element("packet", HTMLSelectElement);
  const span = element("span", HTMLSelectElement);
  const showPacket = packetView(frames);
  const showFabric = fabricView(frames, [...packet.options].map((option) => option.text));
  const { redraw } = startPlayer((round) => {
    showPacket(round, packet.selectedIndex);
    showFabric(round, span.selectedIndex === 1);
    return `round ${round} of ${frames.colors.length - 1}`;
  });

  /** @param {number} node */
  function follow(node) {
    packet.selectedIndex = (node + packet.length) % packet.length;
    redraw();
  }
  packet.onchange = span.onchange = redraw;
  for (const selector of ["#tree .node", ".router"])
    for (const [node, target] of document.querySelectorAll(selector).entries())
      target.addEventListener("click", () => follow(node));
  document.addEventListener("keydown", (event) => {
    if (event.target instanceof HTMLSelectElement) return;
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    follow(packet.selectedIndex + (event.key === "ArrowUp" ? -1 : 1));
  });
}

playGossip();
