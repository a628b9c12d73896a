// Lets Hustings run an election written in JavaScript. Copy this file next to yours.
//
//   const hustings = require("./hustings.cjs"); // or: import hustings from "./hustings.cjs"
//
//   class Mine extends hustings.Node {
//     onStart() {}
//     onMessage(message, sender) {}
//   }
//
//   hustings.run(Mine);
//
// Load it first: from then on, whatever the program prints goes to stderr.
"use strict";

const readline = require("node:readline");

const writeReply = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

const EFFECTS = Symbol("effects");
const NOT_STATE = new Set(["init", "id", "leader", "candidate", "port"]);

/** One node. Its properties are its state, and `leader` and `candidate` its opinion. */
class Node {
  /** Assumptions and promises, such as { winner: "max", leadership: "eventual" }. */
  static declares = null;

  constructor(init) {
    this.init = init;
    this.id = init.id;
    this.peers = [...init.peers];
    this.members = [...init.members];
    this.leader = null;
    this.candidate = false;
    /** The port of the message or link notice that is being handled. */
    this.port = null;
    this[EFFECTS] = { send: [], timers: new Map() };
  }

  /** Gives a fresh node its properties. */
  setup() {}

  /** The node starts an election by itself. */
  onStart() {
    throw new Error("define onStart()");
  }

  /** A message arrives. It is given the message and the sender's id. */
  onMessage() {
    throw new Error("define onMessage(message, sender)");
  }

  /** A timer fires. It is given the timer's name. */
  onTimeout() {
    throw new Error("define onTimeout(name)");
  }

  /** A link has failed, or the neighbour has crashed. It is given the neighbour's id. */
  onLinkDown() {}

  /** A link has formed, or the neighbour has recovered. It is given the neighbour's id. */
  onLinkUp() {}

  /** A synchronous round ends. */
  onRound() {}

  /** On a ring, the id of the node before. */
  get predecessor() {
    return this.init.peers[0];
  }

  /** On a ring, the id of the next node. */
  get successor() {
    return this.init.peers[1];
  }

  /** Sends any JSON value to the neighbour with that id. */
  send(peer, message) {
    this[EFFECTS].send.push({ to: peer, message: copy(message) });
  }

  /** Sends on a port, which tells apart two links to one neighbour. */
  sendOn(port, message) {
    this[EFFECTS].send.push({ port, message: copy(message) });
  }

  /** Sends on every port, or on all but one. */
  broadcast(message, exceptPort) {
    for (let port = 0; port < this.init.ports; port++) {
      if (port !== exceptPort) this.sendOn(port, message);
    }
  }

  /** Sets a timer that fires once, replacing any of that name. */
  setTimer(name, delay) {
    this[EFFECTS].timers.set(name, { action: "set", time: delay ?? null });
  }

  /** Sets, or puts off, a timer that repeats, such as a heartbeat or its watchdog. */
  setPeriodic(name, period) {
    this[EFFECTS].timers.set(name, { action: "periodic", time: period ?? null });
  }

  cancelTimer(name) {
    this[EFFECTS].timers.set(name, { action: "cancel" });
  }

  /** All that decides what the node will do. Override it to leave out logs and counters. */
  snapshot() {
    requireVisible(this);
    // Some elections strike off the nodes that have failed.
    const asGiven = (name) =>
      ["peers", "members"].includes(name) &&
      JSON.stringify(this[name]) === JSON.stringify(this.init[name]);
    return Object.fromEntries(
      Object.entries(this).filter(([name]) => !NOT_STATE.has(name) && !asGiven(name)),
    );
  }
}

/** A copy, in case the sender goes on to change the message. */
function copy(message) {
  return JSON.parse(JSON.stringify(message));
}

const visibleClasses = new WeakSet();

/** Private fields cannot be read, and a state without them could hide a wrong election. */
function requireVisible(object) {
  let type = object.constructor;
  for (; typeof type === "function"; type = Object.getPrototypeOf(type)) {
    if (!visibleClasses.has(type) && /\.#[\w$]+(?![\w$(])/.test(type.toString())) {
      throw new Error(`${type.name} has #private fields; define snapshot() to return the state`);
    }
    visibleClasses.add(type);
  }
}

/** A value as JSON. `path` holds the objects that contain it. */
function plain(value, path) {
  if (value === null || ["string", "boolean"].includes(typeof value) || Number.isFinite(value)) {
    return value;
  }
  if (typeof value === "function") return `<function ${value.name || value}>`;
  if (typeof value !== "object") return `<${String(value)}>`;
  if (path.includes(value)) return `<enclosing ${path.indexOf(value)}>`;
  const inner = (item) => plain(item, [...path, value]);
  if (value instanceof Date) return value.getTime();
  if ([Array, Set, Map].some((type) => value instanceof type) || ArrayBuffer.isView(value)) {
    return Array.from(value, inner);
  }
  if (
    value instanceof WeakMap ||
    value instanceof WeakSet ||
    (Symbol.iterator in value && "next" in value)
  ) {
    throw new Error(`cannot read ${String(value)}; define snapshot() to return the state`);
  }
  requireVisible(value);
  const fields = Object.fromEntries(Object.entries(value).map(([key, item]) => [key, inner(item)]));
  const type = value.constructor?.name ?? "Object";
  return type === "Object" ? fields : { [type]: fields };
}

const HANDLERS = {
  init: (node) => node.setup(),
  start: (node) => node.onStart(),
  receive: (node, request) => node.onMessage(request.message, request.from),
  timeout: (node, request) => node.onTimeout(request.name),
  "link-down": (node, request) => node.onLinkDown(request.peer),
  "link-up": (node, request) => node.onLinkUp(request.peer),
  round: (node) => node.onRound(),
};

function reply(node, request) {
  const { send, timers } = node[EFFECTS];
  node[EFFECTS] = { send: [], timers: new Map() };
  const times = (wanted) =>
    [...timers]
      .filter(([, { action }]) => action === wanted)
      .map(([name, { time }]) => [name, time]);
  return {
    send,
    set: Object.fromEntries(times("set")),
    periodic: Object.fromEntries(times("periodic")),
    cancel: times("cancel").map(([name]) => name),
    leader: node.leader ?? null,
    candidate: Boolean(node.candidate),
    state: plain(node.snapshot(), [node]),
    declares: request.type === "init" ? node.constructor.declares : undefined,
  };
}

/** Plays nodes of this class until Hustings has finished. Handlers may be async. */
async function run(NodeClass) {
  let node;
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    if (request.type === "init") {
      if (!request.members.every(Number.isSafeInteger)) {
        throw new Error("JavaScript cannot hold ids of 2^53 or more exactly");
      }
      node = new NodeClass(request);
    }
    node.port = request.port ?? null;
    await HANDLERS[request.type](node, request);
    writeReply(`${JSON.stringify(reply(node, request))}\n`);
  }
}

module.exports = { Node, run };
