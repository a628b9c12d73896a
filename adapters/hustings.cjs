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

const { createHash } = require("node:crypto");
const EventEmitter = require("node:events");
const inspector = require("node:inspector");
const Module = require("node:module");
const readline = require("node:readline");
const { pathToFileURL } = require("node:url");
const { types } = require("node:util");

const writeReply = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

const EFFECTS = Symbol("effects");
const NOT_STATE = new Set(["leader", "candidate", "port", "<class>", String(EFFECTS)]);

/** The node that is being played: what it was given, and whether it uses the default snapshot. */
const play = { globals: null, changes: [], given: null, properties: "", byDefault: false };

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
    play.byDefault = true;
    // Some elections strike off the nodes that have failed.
    const asGiven = (name, value) =>
      play.given.has(name) && JSON.stringify(value) === play.given.get(name);
    play.changes = play.globals.changes();
    const own = parts(this).filter(
      ([name, value]) => !NOT_STATE.has(name) && !asGiven(name, value),
    );
    const properties = Object.keys(this);
    if (properties.join() !== play.properties) own.push(["<properties>", properties]);
    return Object.fromEntries([...own, ...play.changes]);
  }
}

/** A copy, in case the sender goes on to change the message. */
function copy(message) {
  return JSON.parse(JSON.stringify(message));
}

/** Stands for contents that cannot be read. */
class Unseen extends Error {}

const isObject = (value) => Object(value) === value;

/** Remembers a function's result for each object. */
function remembered(compute) {
  const results = new WeakMap();
  return (key) => (results.has(key) ? results : results.set(key, compute(key))).get(key);
}

// The inspector shows closures, bound functions and #private fields. In the program's own thread
// it answers at once.
const session = new inspector.Session();
const scripts = new Map();
const box = {};
let boxId;

function ask(method, parameters) {
  let failure, answer;
  session.post(method, parameters, (...outcome) => ([failure, answer] = outcome));
  if (failure) throw failure;
  return answer;
}

function connect() {
  session.connect();
  session.on("Debugger.scriptParsed", ({ params: { scriptId, url } }) => {
    if (!scripts.has(scriptId)) scripts.set(scriptId, { library: isLibrary(url) && url });
  });
  globalThis.hustingsBox = box;
  boxId = ask("Runtime.evaluate", { expression: "hustingsBox" }).result.objectId;
  delete globalThis.hustingsBox;
}

/** A script's source, or if it is a library's, its URL. The debugger is slow, so is soon put away. */
function script(scriptId) {
  if (scriptId === undefined) return {};
  const isKnown = (found) => found?.library || found?.source !== undefined;
  if (!isKnown(scripts.get(scriptId))) {
    ask("Debugger.enable");
    const found = scripts.get(scriptId) ?? scripts.set(scriptId, {}).get(scriptId);
    if (!isKnown(found)) found.source = ask("Debugger.getScriptSource", { scriptId }).scriptSource;
    ask("Debugger.disable");
  }
  return scripts.get(scriptId);
}

/** Whether a module's variable is plainly a constant, a function, a class or an import. */
function isConstant(name, source) {
  const word = `(?<![\\w$]|[^.]\\.)${name.replaceAll("$", "\\$")}(?![\\w$])`;
  const keyword = "const|class|import|(async )?function";
  const declared = `^(export )?(default )?(${keyword})\\b[\\s*]*(as |(\\w+, )?\\{[^{}=]*?)?${word}`;
  const assigned = `(\\+\\+|--|\\b(let|var))\\s*${word}|(?<!const )${word}\\s*(\\+\\+|--|[-+*/%&|^?]*=[^=>])`;
  const given = ["require", "module", "exports", "__filename", "__dirname"].includes(name);
  const mayChange = new RegExp(`\\beval\\b|${assigned}`).test(source);
  return !mayChange && (given || new RegExp(declared, "m").test(source));
}

function callOnBox(functionDeclaration, args) {
  const call = { objectId: boxId, functionDeclaration, arguments: args, objectGroup: "hustings" };
  return ask("Runtime.callFunctionOn", call).result;
}

/** What only the inspector can see of an object, as pairs of a name and a value. */
function hidden(object) {
  box.value = object;
  const { objectId } = callOnBox("function () { return this.value; }");
  const found = ask("Runtime.getProperties", { objectId, ownProperties: true });
  const all = [...(found.internalProperties ?? []), ...(found.privateProperties ?? [])];
  const wanted = all.filter(({ name, value }) => value && /^#|Scopes|Target|Bound|Loc/.test(name));
  callOnBox(
    "function (...values) { this.value = values; }",
    wanted.map(({ value: { objectId, value, unserializableValue } }) =>
      objectId ? { objectId } : { value, unserializableValue },
    ),
  );
  ask("Runtime.releaseObjectGroup", { objectGroup: "hustings" });
  return wanted.map(({ name }, index) => [name, box.value[index]]);
}

/** Whether a script is Node's, this one or an installed package's, and not the program's own. */
function isLibrary(url) {
  const installed = (path) => /node_modules/.test(path);
  const isThis = url === __filename || url === pathToFileURL(__filename).href;
  return url.startsWith("node:") || isThis || (installed(url) && !installed(process.argv[1]));
}

const sourceOf = (fn) => Function.prototype.toString.call(fn);
const isNative = (fn) => sourceOf(fn).endsWith("{ [native code] }");
const digest = remembered((fn) => createHash("sha256").update(sourceOf(fn)).digest("base64"));
const hasPrivate = remembered((fn) => /#[\p{ID_Start}_$]/u.test(sourceOf(fn)));
/** The URL of the library that a function comes from, if it does. */
const libraryOf = remembered((fn) =>
  isNative(fn)
    ? "node:"
    : script(new Map(hidden(fn)).get("[[FunctionLocation]]")?.scriptId).library,
);

/** The class whose prototype this is, if it is one. */
function classOf(object) {
  const type = Object.getOwnPropertyDescriptor(object, "constructor")?.value;
  return typeof type === "function" && type.prototype === object ? type : undefined;
}

const BUILT_IN_GLOBALS = new Set(Reflect.ownKeys(globalThis));
const builtIns = new Map([
  [globalThis, "globalThis"],
  [require.cache, "require.cache"],
  ...Object.entries({ console, process, Math, JSON, Reflect, Intl, performance, Node })
    .concat(["env", "stdout", "stderr"].map((name) => [name, process[name]]))
    .map(([name, value]) => [value, name]),
]);

/** The name of an object that belongs to Node or a library, and is no part of any state. */
function label(object) {
  if (builtIns.has(object)) return builtIns.get(object);
  if (types.isProxy(object)) return undefined;
  if (object instanceof Module) return "module";
  if (types.isModuleNamespaceObject(object)) return builtIns.get(object.default);
  if (typeof object === "function") {
    if (object.cache === require.cache) return "require";
    // A native function with no name may be the one that resolves a promise.
    if (isNative(object)) return /^(bound |$)/.test(object.name) ? undefined : object.name;
    return /^class\b/.test(sourceOf(object)) && libraryOf(object) ? object.name : undefined;
  }
  const type = classOf(object);
  return type && libraryOf(type) ? type.name : undefined;
}

const READABLE = [Object, Array, Map, Set, Date, RegExp, ArrayBuffer, EventEmitter, Node];
const PLAIN = new Set([null, Object.prototype, Array.prototype, Function.prototype]);

/** Of the objects with a prototype: whether they have #private fields, or Node hides their data. */
const lineage = remembered((prototype) => {
  const parent = Object.getPrototypeOf(prototype);
  const type = classOf(prototype);
  if (READABLE.includes(type)) return {};
  const above = parent ? lineage(parent) : {};
  const builtIn = type
    ? /^node:/.test(libraryOf(type))
    : /Iterator|Generator/.test(prototype[Symbol.toStringTag]);
  return {
    unseen: builtIn ? (type?.name ?? prototype[Symbol.toStringTag]) : above.unseen,
    isPrivate: above.isPrivate || (type && hasPrivate(type)),
  };
});

/** What an object holds, as pairs of a name and a value. A function's closure is not included. */
function parts(object) {
  if (types.isProxy(object)) return [["<contents>", new Unseen("a Proxy")]];
  const isFunction = typeof object === "function";
  const isError = types.isNativeError(object);
  const found = [];
  for (const key of Reflect.ownKeys(object)) {
    const { value, get, set, enumerable } = Object.getOwnPropertyDescriptor(object, key);
    if (isFunction && !enumerable && ["arguments", "caller", "length"].includes(key)) continue;
    if (isError && key === "stack") continue;
    if (get || set) found.push([`<get ${String(key)}>`, get], [`<set ${String(key)}>`, set]);
    else found.push([String(key), value]);
  }
  const prototype = Object.getPrototypeOf(object);
  if (!Object.isExtensible(object)) found.push(["<frozen>", Object.isFrozen(object)]);
  if (PLAIN.has(prototype)) return found;
  if (!isFunction || typeof prototype === "function") found.push(["<class>", prototype]);
  if (isFunction || classOf(object)) return found;
  const { unseen, isPrivate } = lineage(prototype);
  if (isPrivate) found.push(...hidden(object));
  if (types.isMap(object) || types.isSet(object)) {
    const items = types.isMap(object)
      ? [...Map.prototype.entries.call(object)].flat()
      : [...Set.prototype.values.call(object)];
    items.forEach((item, index) => found.push([String(index), item]));
  } else if (types.isDate(object)) found.push(["<time>", object.getTime()]);
  else if (types.isRegExp(object)) found.push(["<pattern>", String(object)]);
  else if (types.isArrayBuffer(object)) found.push(["<bytes>", new Uint8Array(object).join()]);
  else if (unseen && !isError && !types.isTypedArray(object)) {
    return [["<contents>", new Unseen(`a ${unseen}`)]];
  }
  return found;
}

/** The groups of variables that a function keeps: its scopes, and what is bound or #private. */
function scopesOf(fn) {
  const found = hidden(fn);
  const { scriptId, lineNumber, columnNumber } = new Map(found).get("[[FunctionLocation]]") ?? {};
  const { library, source } = script(scriptId);
  const chain = Array.from(new Map(found).get("[[Scopes]]") ?? []).slice(0, -1);
  const scopes = chain.flatMap(({ description, object }, index) => {
    const isTop = index === chain.length - 1 && /^(Module|Closure|Script)$/.test(description);
    const variables = Object.entries(object);
    // A class's own name and private methods cannot be assigned to.
    const isClass = ([name, value]) =>
      name.startsWith("#") ||
      (value?.name === name && typeof value === "function" && /^class\b/.test(sourceOf(value)));
    if (isTop && library) return [];
    const fixed = description === "Block" && variables.every(isClass);
    const top = isTop && `${scriptId} ${Object.keys(object)}`;
    return [{ variables, top, fixed, source, at: `${lineNumber}:${columnNumber}` }];
  });
  const own = found
    .filter(([name]) => !/Scopes|Loc/.test(name))
    .flatMap(([name, value]) =>
      name === "[[BoundArgs]]" ? value.map((each, n) => [`<${n}>`, each]) : [[name, value]],
    );
  if (isNative(fn) && own.length === 0) own.push(["<contents>", new Unseen("a native function")]);
  if (!library && /\bimport\s*\(/.test(sourceOf(fn))) {
    own.push(["<contents>", new Unseen("a call of import()")]);
  }
  return own.length > 0 ? [{ variables: own, fixed: isNative(fn) }, ...scopes] : scopes;
}

const samePairs = (one, other) =>
  one.length === other.length &&
  one.every(([name, value], n) => name === other[n][0] && Object.is(value, other[n][1]));

/** All that the program's modules hold before the first node, which each node starts from. */
class Globals {
  names = new Map();
  /** Each has a name, a way to read its variables, and what they were. */
  places = [];
  /** The places that are modules' scopes. Many functions share one, and it is read once. */
  tops = new Map();
  unseen = null;

  constructor(NodeClass) {
    for (const loaded of process.moduleLoadList) {
      const name = loaded.replace("NativeModule ", "");
      if (Module.builtinModules.includes(name)) builtIns.set(require(name), name);
    }
    this.waiting = [[NodeClass.name, NodeClass]];
    this.watch("globalThis.", () =>
      Reflect.ownKeys(globalThis)
        .filter((key) => typeof key === "string" && !BUILT_IN_GLOBALS.has(key))
        .map((key) => [key, globalThis[key]]),
    );
    this.watch("", () => ownModules().map((file) => [file, require.cache[file].exports]));
    for (const [name, value] of this.waiting) {
      if (value instanceof Unseen) this.unseen ??= `${name}, ${value.message}`;
      else if (typeof value === "symbol") this.names.set(value, this.names.get(value) ?? name);
      else if (isObject(value) && !this.names.has(value) && !label(value)) this.add(name, value);
    }
    // Different scopes may have variables of one name.
    const used = new Set();
    for (const [value, name] of this.names) {
      this.names.set(value, used.has(name) ? `${name}~${used.size}` : name);
      used.add(this.names.get(value));
    }
  }

  add(name, object) {
    this.names.set(object, name);
    this.watch(`${name}.`, () => parts(object));
    if (typeof object !== "function" || types.isProxy(object)) return;
    scopesOf(object).forEach(({ variables, top, fixed, source, at }, index) => {
      const known = this.tops.get(top);
      if (fixed) {
        this.waiting.push(...variables.map(([part, value]) => [`${name}/${part}`, value]));
      } else if (known && !known.users.has(at) && samePairs(known.saved, variables)) {
        known.users.add(at);
      } else {
        // Asking the inspector after every input is slow.
        const constant = top && variables.every(([variable]) => isConstant(variable, source));
        const read = () => (constant ? variables : scopesOf(object)[index].variables);
        const place = this.watch(top ? "" : `${name}/`, read, variables);
        if (top && !known) this.tops.set(top, Object.assign(place, { users: new Set([at]) }));
      }
    });
  }

  watch(prefix, read, saved = read()) {
    for (const [name, value] of saved) this.waiting.push([prefix + name, value]);
    const place = { prefix, read, saved, now: saved };
    this.places.push(place);
    return place;
  }

  /** What this node has changed, as entries for its state. */
  changes() {
    if (this.unseen) return [[this.unseen, new Unseen(this.unseen)]];
    return this.places.flatMap((place, index) => {
      const { prefix, saved } = place;
      const now = (place.now = place.read());
      if (now === saved || samePairs(now, saved)) return [];
      const sameNames = now.length === saved.length && now.every(([n], i) => n === saved[i][0]);
      if (!sameNames) return [[`<global ${prefix}* ${index}>`, now]];
      return now
        .filter(([, value], n) => !Object.is(value, saved[n][1]))
        .map(([name, value]) => [`<global ${prefix}${name} ${index}>`, value]);
    });
  }

  /** Whether a scope is a module's, which `changes` has just covered. */
  covers({ top, variables }) {
    const place = this.tops.get(top);
    return place !== undefined && (!play.byDefault || samePairs(place.now, variables));
  }
}

const ownModules = () => Object.keys(require.cache).filter((file) => !isLibrary(file));

/** A value as JSON, the same in every process. `seen` numbers the objects met so far. */
function plain(value, seen) {
  if (typeof value === "string") return value.startsWith("<") ? `<>${value}` : value;
  if (Object.is(value, -0)) return "<-0>";
  if (value === null || typeof value === "boolean" || Number.isFinite(value)) return value;
  if (!isObject(value) && typeof value !== "symbol") return `<${String(value)}>`;
  if (value instanceof Unseen) throw value;
  const name = play.globals.names.get(value);
  if (name !== undefined && (play.byDefault || typeof value !== "object" || classOf(value))) {
    return `<global ${name}>`;
  }
  if (seen.has(value)) return `<object ${seen.get(value)}>`;
  if (isObject(value) && label(value)) return `<${label(value)}>`;
  // Which parts of the user's own snapshot are one object does not matter.
  if (!play.byDefault) seen = new Map(seen);
  seen.set(value, seen.size);
  if (typeof value === "symbol") return `<${String(value)}>`;
  const pairs = parts(value);
  if (Array.isArray(value) && pairs.length === value.length + 1 && pairs.at(-1)[0] === "length") {
    return value.map((item) => plain(item, seen));
  }
  const fields = entries(pairs, seen);
  if (typeof value !== "function") return fields;
  const scopes = scopesOf(value).filter((scope) => !play.globals.covers(scope));
  const captured = scopes.map(({ variables }) => entries(variables, seen));
  return [`<function ${digest(value).slice(0, 16)}>`, fields, ...captured];
}

function entries(pairs, seen) {
  const fields = Object.create(null);
  const names = pairs.map(([name, value]) => {
    // A class and its parent may each have a #private field of one name.
    while (name in fields) name += "'";
    fields[name] = plain(value, seen);
    return name;
  });
  // Code can depend on the order, which a JSON object does not have.
  const sorted = names.every((name, n) => n === 0 || names[n - 1] < name);
  return play.byDefault && !sorted ? { ...fields, "<order>": names } : fields;
}

const warned = new Set();

/** The node's state as JSON, or undefined if some of it cannot be read. */
function stateOf(node) {
  play.byDefault = false;
  const state = node.snapshot();
  const seen = new Map([[node, 0]]);
  try {
    if (!play.byDefault || state?.constructor !== Object) return plain(state, seen);
    return Object.fromEntries(Object.entries(state).map(([name, v]) => [name, plain(v, seen)]));
  } catch (error) {
    if (!(error instanceof Unseen || error instanceof RangeError)) throw error;
    const text = `hustings: giving no state, as it cannot be read (${error.message})`;
    if (!warned.has(text)) console.error(`${text}; override snapshot()`);
    warned.add(text);
    return undefined;
  }
}

/** Makes a reloaded ES module load the program's other modules afresh too. */
const RELOAD_HOOK = `
  export async function resolve(specifier, context, next) {
    const found = await next(specifier, context);
    const copy = /[?]hustings=[0-9]+$/.exec(context.parentURL ?? "");
    const own = /^file:/.test(found.url) && !/node_modules|[?]/.test(found.url);
    return copy && own ? { ...found, url: found.url + copy[0] } : found;
  }`;
let reloads = 0;
let onRun = null;

/** Loads the program again, as a node's own process would, and returns its class of nodes. */
async function reload(variable) {
  for (const file of ownModules()) delete require.cache[file];
  for (const key of Object.keys(globalThis)) if (!BUILT_IN_GLOBALS.has(key)) delete globalThis[key];
  let timer;
  const loaded = new Promise((resolve, reject) => {
    const problem = `${variable} outlives a node, and loading the program again did not call run()`;
    timer = setTimeout(() => reject(new Error(problem)), 5000);
    onRun = resolve;
  });
  if (require.main) {
    Module._load(require.main.filename, null, true);
  } else if (process.argv[1]) {
    if (reloads === 0) Module.register(`data:text/javascript,${encodeURIComponent(RELOAD_HOOK)}`);
    await import(`${pathToFileURL(process.argv[1])}?hustings=${++reloads}`);
  }
  return loaded.finally(() => clearTimeout(timer));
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
    state: stateOf(node),
    declares: request.type === "init" ? node.constructor.declares : undefined,
  };
}

/** Plays nodes of this class until Hustings has finished. Handlers may be async. */
async function run(NodeClass) {
  if (onRun) return onRun(NodeClass);
  connect();
  let node;
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    if (request.type === "init") {
      if (!request.members.every(Number.isSafeInteger)) {
        throw new Error("JavaScript cannot hold ids of 2^53 or more exactly");
      }
      const [changed] = play.byDefault ? play.changes : (play.globals?.changes() ?? []);
      if (changed) NodeClass = await reload(changed[0]);
      if (changed || !play.globals) play.globals = new Globals(NodeClass);
      const { id, peers, members } = request;
      const given = Object.entries({ init: request, id, peers, members });
      play.given = new Map(given.map(([name, value]) => [name, JSON.stringify(value)]));
      node = new NodeClass(request);
    }
    node.port = request.port ?? null;
    await HANDLERS[request.type](node, request);
    if (request.type === "init") play.properties = Object.keys(node).join();
    writeReply(`${JSON.stringify(reply(node, request))}\n`);
  }
}

module.exports = { Node, run };
builtIns.set(module.exports, "hustings").set(run, "run");
