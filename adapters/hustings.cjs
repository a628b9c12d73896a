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
// Load it first: from then on, whatever the program prints goes to stderr, and `setTimeout`,
// `Math.random` and the clock are the checker's.
"use strict";

const { createHook } = require("node:async_hooks");
const childProcess = require("node:child_process");
const crypto = require("node:crypto");
const EventEmitter = require("node:events");
const { readFileSync, readSync, writeSync } = require("node:fs");
const inspector = require("node:inspector");
const Module = require("node:module");
const net = require("node:net");
const { basename } = require("node:path");
const timers = require("node:timers");
const timerPromises = require("node:timers/promises");
const { fileURLToPath, pathToFileURL } = require("node:url");
const { promisify, types } = require("node:util");

process.stdout.write = process.stderr.write.bind(process.stderr);

const NOT_STATE = new Set(["leader", "candidate", "port", "<class>"]);
const noEffects = () => ({ send: [], timers: new Map() });

/** The node that is being played: what it was given, and whether it uses the default snapshot. */
const play = {
  request: null,
  effects: noEffects(),
  timers: new Map(),
  loading: true,
  askedAtLoad: [],
  globals: null,
  changes: [],
  given: null,
  properties: "",
  byDefault: false,
  stores: false,
};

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
    const parameters = this.constructor.declares?.parameters;
    if (parameters) this.parameters = { ...parameters, ...init.parameters };
    if ("stored" in init) this.stored = init.stored;
    delete init.stored;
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
    play.effects.send.push({ to: peer, message: copy(message) });
  }

  /** Sends on a port, which tells apart two links to one neighbour. */
  sendOn(port, message) {
    play.effects.send.push({ port, message: copy(message) });
  }

  /** Sends on every port, or on all but one. */
  broadcast(message, exceptPort) {
    for (let port = 0; port < this.init.ports; port++) {
      if (port !== exceptPort) this.sendOn(port, message);
    }
  }

  /** Sets a timer that fires once, replacing any of that name. Two delays give a range. */
  setTimer(name, delay, longest) {
    if (longest !== undefined) delay = [delay, longest];
    const time = Array.isArray(delay) ? delay.map(whole) : whole(delay);
    play.effects.timers.set(name, { action: "set", time });
  }

  /** Sets, or puts off, a timer that repeats, such as a heartbeat or its watchdog. */
  setPeriodic(name, period) {
    play.effects.timers.set(name, { action: "periodic", time: whole(period) });
  }

  /** Gives 0 to `outcomes` - 1, each equally likely. A check tries them all. */
  choose(outcomes) {
    return consult({ choose: outcomes ?? null }).value;
  }

  cancelTimer(name) {
    play.effects.timers.set(name, { action: "cancel" });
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

/** What is on disk: any JSON. It is all that a restart keeps. */
Node.prototype.stored = null;

/** Rounds a computed delay, unless that would change it much. Hustings refuses such a one. */
const whole = (delay = null) =>
  typeof delay === "number" && Math.abs(Math.round(delay) - delay) <= delay / 100
    ? Math.round(delay)
    : delay;

const properties = new Map();

/** Declares a test of the live nodes. A function that has a name needs no other. */
const declare = (when) => (name, test) => {
  if (typeof name === "function") [name, test] = [name.name, name];
  if (!name || typeof test !== "function") throw new Error(`call ${when}(name, (nodes) => ...)`);
  if (properties.has(name)) throw new Error(`there are two properties named ${name}`);
  properties.set(name, { when, test });
};

/** True in every state. */
const always = declare("always");
/** True for good once the network has settled. */
const eventually = declare("eventually");
/** True in some state. */
const sometimes = declare("sometimes");

/** A copy, in case the sender goes on to change the message. */
function copy(message) {
  return JSON.parse(JSON.stringify(message));
}

// Reading a node's state.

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
const digest = remembered((fn) =>
  crypto.createHash("sha256").update(sourceOf(fn)).digest("base64"),
);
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
    this.waiting = [[NodeClass.name, NodeClass], ...play.timers];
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
    this.named = new Map([...this.names].map(([value, name]) => [name, value]));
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
  const state = (play.snapshot = node.snapshot());
  const seen = new Map([[node, 0]]);
  // Sorting is stable, and timers of one delay fire in the order in which they were set.
  const pending = [...play.timers].sort(([, a], [, b]) => a.delay - b.delay || a.type - b.type);
  const more = Object.entries({ "<timers>": pending, "<drawn at load>": play.askedAtLoad });
  const extra = more.filter(([, list]) => list.length > 0);
  const each = (pairs) => Object.fromEntries(pairs.map(([name, v]) => [name, plain(v, seen)]));
  try {
    if (play.byDefault && state?.constructor === Object) {
      return each([...Object.entries(state), ...extra]);
    }
    const own = plain(state, seen);
    if (extra.length === 0) return own;
    // The user's snapshot speaks for the node's properties, but cannot see a timer's callback.
    for (const [name, value] of parts(node)) {
      if (isObject(value) && !(value instanceof Timeout)) seen.set(value, name);
    }
    // Where a promise goes on from cannot be read, and is left to the snapshot too.
    for (const [name, { callback }] of pending) if (isNative(callback)) seen.set(callback, name);
    return { "<snapshot>": own, ...each(extra) };
  } catch (error) {
    if (!(error instanceof Unseen || error instanceof RangeError)) throw error;
    const text = `hustings: giving no state, as it cannot be read (${error.message})`;
    if (!warned.has(text)) console.error(`${text}; override snapshot()`);
    warned.add(text);
    return undefined;
  }
}

// What a property sees: copies of the nodes, made from their properties as JSON.

/** A value as JSON. `within` lists the objects that lead to it, from the node. */
function pack(value, within) {
  if (value === undefined) return { "<undefined>": 0 };
  if (typeof value === "bigint") return { "<bigint>": String(value) };
  if (typeof value === "number" && !Number.isFinite(value)) return { "<number>": String(value) };
  if (!isObject(value) && typeof value !== "symbol") return value;
  if (within.includes(value)) return { "<outer>": within.indexOf(value) };
  const { names } = play.globals;
  if (names.has(value) && (typeof value !== "object" || Object.isFrozen(value))) {
    return { "<global>": names.get(value) };
  }
  if (typeof value !== "object" || label(value)) return { "<object>": [null, []] };
  const inner = (item) => pack(item, [...within, value]);
  if (Array.isArray(value)) return Array.from(value, inner);
  if (types.isSet(value)) return { "<set>": Array.from(value, inner) };
  if (types.isMap(value)) return { "<map>": Array.from(value, (pair) => pair.map(inner)) };
  const fields = Object.entries(value).map(([name, item]) => [name, inner(item)]);
  const type = names.get(Object.getPrototypeOf(value)) ?? null;
  const isPlain = !type && fields.every(([name]) => !name.startsWith("<"));
  return isPlain ? Object.fromEntries(fields) : { "<object>": [type, fields] };
}

/** The reverse of `pack`. */
function unpack(value, within) {
  if (!isObject(value)) return value;
  const [tag, body] = Object.entries(value)[0] ?? [];
  const { named } = play.globals;
  const fill = (made, items, put) => {
    for (const item of items) put(made, item, (part) => unpack(part, [...within, made]));
    return made;
  };
  const assign = (made, [name, item], inner) => define(made, name, inner(item));
  if (Array.isArray(value)) return fill([], value, (made, item, inner) => made.push(inner(item)));
  if (tag === "<undefined>") return undefined;
  if (tag === "<bigint>") return BigInt(body);
  if (tag === "<number>") return Number(body);
  if (tag === "<outer>") return within[body];
  if (tag === "<global>") return named.get(body);
  if (tag === "<set>") return fill(new Set(), body, (made, item, inner) => made.add(inner(item)));
  if (tag === "<map>") return fill(new Map(), body, (made, p, inner) => made.set(...p.map(inner)));
  if (tag !== "<object>") return fill({}, Object.entries(value), assign);
  return fill(Object.create(named.get(body[0]) ?? Object.prototype), body[1], assign);
}

const define = (object, name, value) =>
  Object.defineProperty(object, name, {
    value,
    enumerable: true,
    configurable: true,
    writable: true,
  });

const NOT_VIEW = new Set(["init", "id", "leader", "candidate", "port", "parameters"]);

/** What a snapshot leaves out must not tell states apart here either. */
const isLeftOut = (name) =>
  play.snapshot?.constructor === Object && !(name in play.snapshot) && !play.given.has(name);

const viewOf = (node) =>
  Object.fromEntries(
    Object.entries(node)
      .filter(([name]) => !NOT_VIEW.has(name))
      .map(([name, value]) => [name, isLeftOut(name) ? { "<left out>": 0 } : pack(value, [node])]),
  );

function holds(NodeClass, { name, nodes, parameters = {} }) {
  const live = nodes.filter((node) => node.live);
  const copies = live.map(({ id, leader = null, candidate, reaches, state }) => {
    const node = Object.create(NodeClass.prototype);
    const given = Object.entries({ id, leader, candidate, reaches, parameters });
    for (const [key, value] of given) define(node, key, value);
    for (const [key, value] of Object.entries(state)) {
      const get = () => {
        throw new Error(`the property ${name} reads ${key}, which snapshot() leaves out`);
      };
      if (value?.["<left out>"] === 0) Object.defineProperty(node, key, { get });
      else define(node, key, unpack(value, [node]));
    }
    return node;
  });
  const result = properties.get(name).test(copies);
  if (types.isPromise(result)) throw new Error(`the property ${name} must not be async`);
  return Boolean(result);
}

// Node's own timers, chance and clock become the checker's. What cannot be is reported.

/** A draw from more values than this is sampled. */
const FEW = 16;
/** The time at which a run begins. */
const EPOCH = 1e12;
const LOGGER = /node_modules.(pino|winston|bunyan|debug|log4js|loglevel|logform|consola)\b/;
const LOG_CALL = /(\b(console|log|logger)\.[a-z]+|\bstd(out|err)\.write)$/i;
const FORMATTING = /(^|\b(String|Number|Date|Math\.\w+|JSON\.stringify))$/;
const realImmediate = setImmediate;
const realWait = Atomics.wait;
const RealDate = Date;
const realNow = Date.now;

/** The calls that led here, innermost first, without those of this file and of Node. */
function callers() {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { prepareStackTrace: (_, calls) => calls, stackTraceLimit: 50 });
  const calls = new Error().stack;
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return calls
    .map((call) => ({ call, file: call.getFileName()?.replace(/[?]hustings=\d+$/, "") }))
    .filter(({ file }) => file && file !== __filename && !file.startsWith("node:"));
}

const place = ({ call, file }) => `${basename(file)}:${call.getLineNumber()}`;
const logged = new Map();

/** Whether a call is among the arguments of one that prints or logs. */
function isLogged({ call, file }) {
  const [line, column] = [call.getLineNumber(), call.getColumnNumber()];
  const key = `${file}:${line}:${column}`;
  if (!logged.has(key) && /^(file:|\/)/.test(file)) {
    const source = readFileSync(file.startsWith("file:") ? fileURLToPath(file) : file, "utf8");
    const lines = source.split("\n").slice(0, line).slice(-20);
    let before = [...lines.slice(0, -1), lines.at(-1)?.slice(0, column - 1)].join("\n");
    before = before.replace(/"[^"\n]*"|'[^'\n]*'|`[^`$]*(`|\$\{)|\/\/.*/g, '""');
    for (let last; last !== before; ) [last, before] = [before, before.replace(/\([^()]*\)/g, "")];
    const open = before
      .split(/;|=>|\bfunction\b|[\w\]] *[-+]?= /)
      .at(-1)
      .split("(")
      .slice(0, -1);
    const callee = open
      .map((text) => /[\w$.]*$/.exec(text)[0])
      .findLast((f) => !FORMATTING.test(f));
    logged.set(key, LOG_CALL.test(callee ?? ""));
  }
  return logged.get(key);
}

/**
 * The file and line of the user's that led to this call. There is none if a library does it for
 * its own ends as it loads, or if it is only for a log.
 */
function site(unlessLogged) {
  if (play.ownCall) return undefined;
  const all = callers();
  const own = all.findIndex(({ file }) => !isLibrary(file));
  const libraries = own < 0 ? all : all.slice(0, own);
  const isTop = ({ call }) =>
    call.getEnclosingLineNumber() === 1 && call.getEnclosingColumnNumber() === 1;
  if (libraries.some(isTop)) return undefined;
  if (unlessLogged && libraries.some(({ file }) => LOGGER.test(file))) return undefined;
  if (unlessLogged && own >= 0 && isLogged(all[own])) return undefined;
  return all.length > 0 ? place(all[Math.max(own, 0)]) : undefined;
}

/** Ends the process, so that no `catch` can hide it. */
function escape(at, what) {
  if (!play.request) peek();
  write({ escaped: `${at}: ${what}` });
  process.reallyExit(1);
}

/** Asks Hustings in the middle of an input. */
function consult(question) {
  const { type } = play.request ?? peek() ?? {};
  if (type === "property" && !play.loading) {
    escape(site(), "a property cannot use chance or the clock");
  }
  const hasNode = type && type !== "property";
  if (hasNode) write(question);
  const answer = hasNode ? readLine() : { value: 0, now: 0 };
  if (!answer) process.exit();
  // Each node has a draw of its own, so the program is loaded again for the next.
  if (play.loading) play.askedAtLoad.push(answer.value ?? answer.now);
  return answer;
}

function below(bound) {
  if (bound <= FEW) return bound > 1 ? consult({ choose: bound }).value : 0;
  return [0, Math.floor(bound / 2), bound - 1][consult({ choose: 3, sampled: true }).value];
}

/** The time in the run, or undefined if the real one will do. */
function milliseconds() {
  const at = site(true);
  return at && consult({ clock: true, at }).now;
}

const [ONCE, REPEATED] = [0, 1];

/** What `setTimeout`, `setInterval` and `setImmediate` return. */
class Timeout {
  constructor(type, delay, callback, args) {
    if (typeof callback !== "function")
      throw new TypeError("a timer's callback must be a function");
    Object.assign(this, { type, delay, callback, args });
    this.refresh();
  }

  refresh() {
    if (!this.callback) return this;
    let name = nameOf(this);
    if (!name) {
      // Names must come round again, or no heartbeat would close into a cycle.
      const [caller] = callers();
      const at = caller ? place(caller) : "timer";
      name = at;
      for (let count = 2; play.timers.has(name); count++) name = `${at}#${count}`;
    }
    play.timers.delete(name);
    play.timers.set(name, this);
    arm(name, this);
    return this;
  }

  close() {
    const name = nameOf(this);
    if (play.timers.delete(name)) play.effects.timers.set(name, { action: "cancel" });
    return Object.assign(this, { callback: null, args: null });
  }

  ref() {
    return this;
  }

  unref() {
    return this;
  }

  hasRef() {
    return true;
  }
}

const nameOf = (timer) => [...play.timers].find(([, each]) => each === timer)?.[0];

function arm(name, { type, delay }) {
  play.effects.timers.set(name, { action: type === ONCE ? "set" : "periodic", time: delay });
}

function fire(name) {
  const named = play.timers.get(name);
  // Of timers with one delay that are due together, Node runs the oldest first.
  const [oldest, timer] = [...play.timers].find(
    ([, { type, delay }]) => type === named.type && delay === named.delay,
  );
  if (timer !== named) {
    const swap = (each) => (each === name ? oldest : each === oldest ? name : each);
    play.timers = new Map([...play.timers].map(([each, value]) => [swap(each), value]));
  }
  play.timers.delete(name);
  if (timer.type === REPEATED) play.timers.set(name, timer);
  timer.callback(...timer.args);
}

const delayOf = (delay) => (delay >= 1 && delay < 2 ** 31 ? Math.round(delay) : 1);

function sleep(delay, value, { signal } = {}) {
  return new Promise((resolve, reject) => {
    const abort = () => {
      timer.close();
      const error = new Error("The operation was aborted", { cause: signal.reason });
      reject(Object.assign(error, { name: "AbortError", code: "ABORT_ERR" }));
    };
    const timer = new Timeout(ONCE, delay, resolve, [value]);
    if (signal?.aborted) abort();
    else signal?.addEventListener("abort", abort, { once: true });
  });
}

/** Puts a function in another's place. It is no part of any state. */
function replace(owner, name, stand) {
  owner[name] = stand;
  builtIns.set(stand, name);
}

function takeTimers() {
  const clear = (timer) => void timer?.close?.();
  const plainly = {
    setTimeout: (callback, delay, ...args) => new Timeout(ONCE, delayOf(delay), callback, args),
    setInterval: (callback, delay, ...args) =>
      new Timeout(REPEATED, delayOf(delay), callback, args),
    setImmediate: (callback, ...args) => new Timeout(ONCE, 0, callback, args),
    clearTimeout: clear,
    clearInterval: clear,
    clearImmediate: clear,
  };
  const promised = {
    setTimeout: (delay, ...rest) => sleep(delayOf(delay), ...rest),
    setImmediate: (...rest) => sleep(0, ...rest),
    async *setInterval(delay, value, options) {
      let [due, wake] = [0, null];
      const timer = plainly.setInterval(() => (due++, wake?.()), delay);
      options?.signal?.addEventListener("abort", () => wake?.(), { once: true });
      try {
        for (; ; due--) {
          if (!due && !options?.signal?.aborted) await new Promise((resolve) => (wake = resolve));
          if (options?.signal?.aborted) await sleep(0, value, options);
          yield value;
        }
      } finally {
        timer.close();
      }
    },
  };
  for (const [name, stand] of Object.entries(plainly)) {
    for (const owner of [globalThis, timers]) replace(owner, name, stand);
    if (promised[name]) replace(timerPromises, name, (stand[promisify.custom] = promised[name]));
  }
  replace(timerPromises.scheduler, "wait", (delay, options) =>
    sleep(delayOf(delay), undefined, options),
  );
  replace(timerPromises.scheduler, "yield", () => sleep(0));
  replace(AbortSignal, "timeout", (delay) => {
    const controller = new AbortController();
    const reason = new DOMException("The operation was aborted due to timeout", "TimeoutError");
    plainly.setTimeout(() => controller.abort(reason), delay);
    return controller.signal;
  });
}

function takeClock() {
  const now = () => {
    const time = milliseconds();
    return time === undefined ? realNow() : EPOCH + time;
  };
  replace(Date, "now", now);
  const dates = {
    construct: (_, args, type) => Reflect.construct(RealDate, args.length ? args : [now()], type),
    apply: () => String(new RealDate(now())),
  };
  replace(globalThis, "Date", new Proxy(Date, dates));
  const since = performance.now.bind(performance);
  const elapsed = () => milliseconds() ?? since();
  replace(performance, "now", elapsed);
  replace(process, "uptime", () => elapsed() / 1000);
  replace(process, "hrtime", ([seconds, nanoseconds] = [0, 0]) => {
    const total = Math.round(elapsed() * 1e6) - seconds * 1e9 - nanoseconds;
    return [Math.floor(total / 1e9), total % 1e9];
  });
  replace(process.hrtime, "bigint", () => BigInt(Math.round(elapsed() * 1e6)));
}

function forbid(owner, names, what, unlessLogged) {
  for (const name of names.split(" ")) {
    const real = owner[name];
    replace(owner, name, function (...args) {
      const at = site(unlessLogged);
      return at ? escape(at, what) : real.apply(this, args);
    });
  }
}

/** What it means when Node makes a resource whose type matches. */
const ESCAPES = [
  [/^(TCP|UDP|TLS|PIPE(CONNECT|SERVER))/, "opens a socket"],
  [/^(GETADDRINFO|GETNAMEINFO|QUERY)/, "looks up a host"],
  [/^PROCESSWRAP/, "starts a process"],
  [/^WORKER$/, "starts a thread"],
  [/^(FSEVENTWRAP|STATWATCHER)/, "watches a file"],
  [/^Timeout/, "sets a real timer; load hustings.cjs before node:timers"],
];

function takeControl() {
  takeTimers();
  takeClock();
  const { random } = Math;
  replace(Math, "random", () => (site(true) ? below(2 ** 53) / 2 ** 53 : random()));
  replace(crypto, "randomInt", (...args) => {
    const done = typeof args.at(-1) === "function" && args.pop();
    const [least, bound] = args.length > 1 ? args : [0, args[0]];
    if (!(least < bound)) throw new RangeError("randomInt needs a min below its max");
    const value = least + below(bound - least);
    return done ? process.nextTick(done, undefined, value) : value;
  });
  const bytes = "reads the system's random bytes";
  forbid(crypto, "randomBytes randomFill randomFillSync randomUUID", bytes, true);
  forbid(crypto.webcrypto, "getRandomValues randomUUID", bytes, true);
  forbid(childProcess, "execSync execFileSync spawnSync", "starts a process");
  // These make their sockets later, when the stack no longer has the user's line.
  forbid(net.Server.prototype, "listen", "opens a socket");
  forbid(globalThis, "fetch", "opens a socket");
  forbid(Atomics, "wait", "sleeps");
  Module.syncBuiltinESMExports();
  const init = (_, type) => {
    if (type === "PROMISE" || type === "Immediate") return;
    play.usesFiles ||= /^(FSREQ|FILEHANDLE)/.test(type);
    const what = ESCAPES.find(([pattern]) => pattern.test(type))?.[1];
    const at = what && site();
    if (at) escape(at, what);
  };
  createHook({ init }).enable();
}

/** Lets promises, and any work on files, run as far as they can. */
async function settle() {
  const isBusy = () => process.getActiveResourcesInfo().some((type) => /^(FS|Close)Req/.test(type));
  do await new Promise(realImmediate);
  while (play.usesFiles && isBusy());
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
  properties.clear();
  Object.assign(play, { loading: true, askedAtLoad: [], timers: new Map() });
  let NodeClass;
  onRun = (loaded) => (NodeClass = loaded);
  if (require.main) {
    Module._load(require.main.filename, null, true);
  } else if (process.argv[1]) {
    play.ownCall = true;
    if (reloads === 0) Module.register(`data:text/javascript,${encodeURIComponent(RELOAD_HOOK)}`);
    play.ownCall = false;
    await import(`${pathToFileURL(process.argv[1])}?hustings=${++reloads}`);
  }
  const end = realNow() + 5000;
  while (!NodeClass && realNow() < end) await settle();
  if (NodeClass) return NodeClass;
  throw new Error(`${variable} outlives a node, and loading the program again did not call run()`);
}

// The protocol. It blocks, as Math.random() must have its answer before it returns.

const input = { buffer: Buffer.alloc(1 << 16), rest: Buffer.alloc(0), peeked: undefined };

/** Repeats a read or write for as long as its pipe is not ready. */
function patiently(transfer) {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (error.code !== "EAGAIN") throw error;
      realWait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 0.05);
    }
  }
}

/** The next line as JSON, or undefined at the end. */
function readLine() {
  let end;
  while ((end = input.rest.indexOf("\n")) < 0) {
    const count = patiently(() => readSync(0, input.buffer));
    if (count === 0) return undefined;
    input.rest = Buffer.concat([input.rest, input.buffer.subarray(0, count)]);
  }
  const line = input.rest.toString("utf8", 0, end);
  input.rest = input.rest.subarray(end + 1);
  return JSON.parse(line);
}

const peek = () => (input.peeked ??= readLine());

function write(answer) {
  const bytes = Buffer.from(`${JSON.stringify(answer)}\n`);
  for (let done = 0; done < bytes.length; ) done += patiently(() => writeSync(1, bytes, done));
}

const HANDLERS = {
  init: (node) => node.setup(),
  start: (node) => node.onStart(),
  receive: (node, request) => node.onMessage(request.message, request.from),
  timeout: (node, { name }) => (play.timers.has(name) ? fire(name) : node.onTimeout(name)),
  "link-down": (node, request) => node.onLinkDown(request.peer),
  "link-up": (node, request) => node.onLinkUp(request.peer),
  round: (node) => node.onRound(),
};

function reply(node, request) {
  const { send, timers } = play.effects;
  play.effects = noEffects();
  const times = (wanted) =>
    [...timers]
      .filter(([, { action }]) => action === wanted)
      .map(([name, { time }]) => [name, time]);
  const answer = {
    send,
    set: Object.fromEntries(times("set")),
    periodic: Object.fromEntries(times("periodic")),
    cancel: times("cancel").map(([name]) => name),
    leader: node.leader ?? null,
    candidate: Boolean(node.candidate),
    state: stateOf(node),
  };
  let { declares } = node.constructor;
  if (declares?.leadership === "per-term") answer.term = node.term ?? 0;
  play.stores ||= (node.stored ?? null) !== null;
  if (play.stores) answer.stored = node.stored ?? null;
  if (properties.size > 0) {
    answer.view = viewOf(node);
    const kinds = [...properties].map(([name, { when }]) => [name, when]);
    declares = { ...declares, properties: Object.fromEntries(kinds) };
  }
  if (request.type !== "init") return answer;
  // Many a node has `votes` of its own, which it has counted.
  if (declares?.quorum || ["per-term", "exclusive"].includes(declares?.leadership)) {
    for (const name of ["votes", "stands"]) if (node[name] === false) answer[name] = false;
  }
  return { ...answer, declares };
}

/** Plays nodes of this class until Hustings has finished. Handlers may be async. */
async function run(NodeClass) {
  if (onRun) return void onRun(NodeClass);
  connect();
  let node, timersAtLoad;
  const loaded = () => {
    play.loading = false;
    play.globals = new Globals(NodeClass);
    timersAtLoad = play.timers;
  };
  // The rest of the program loads first, unless it awaits this call.
  await settle();
  loaded();
  for (let first = true; (play.request = peek()); first = false) {
    const { request } = play;
    input.peeked = undefined;
    if (request.type === "property") {
      write({ holds: holds(NodeClass, request) });
      continue;
    }
    if (request.type === "init") {
      if (!request.members.every(Number.isSafeInteger)) {
        throw new Error("JavaScript cannot hold ids of 2^53 or more exactly");
      }
      const [changed] = play.byDefault ? play.changes : node ? play.globals.changes() : [];
      if (changed || (!first && play.askedAtLoad.length > 0)) {
        NodeClass = await reload(changed?.[0] ?? "a random draw");
        await settle();
        loaded();
      }
      Object.assign(play, { effects: noEffects(), timers: new Map(timersAtLoad) });
      play.timers.forEach((timer, name) => arm(name, timer));
      const { stored = null, ...init } = request;
      const { id, peers, members } = init;
      const parameters = { ...NodeClass.declares?.parameters, ...init.parameters };
      const given = Object.entries({ init, id, peers, members, parameters });
      play.given = new Map(given.map(([name, value]) => [name, JSON.stringify(value)]));
      play.stores = stored !== null;
      node = new NodeClass(request);
    }
    node.port = request.port ?? null;
    // A handler that awaits a timer or a message goes on in a later input.
    HANDLERS[request.type](node, request);
    await settle();
    if (request.type === "init") play.properties = Object.keys(node).join();
    write(reply(node, request));
  }
}

module.exports = { Node, run, always, eventually, sometimes };
builtIns.set(module.exports, "hustings");
for (const [name, value] of Object.entries(module.exports)) builtIns.set(value, name);
takeControl();
