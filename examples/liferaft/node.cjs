// liferaft, unmodified. See docs/existing-code.md.
"use strict";

const hustings = require("../../adapters/hustings.cjs");
const Raft = require("liferaft");

// The library reads the clock only to measure latency, for an event that nobody here listens to.
globalThis.Date = class {
  valueOf = () => 0;
};

/** A log to which nothing is ever added. It answers as the library's own does while empty. */
class EmptyLog {
  committedIndex = 0;

  constructor(raft) {
    this.raft = raft;
  }

  async getLastInfo() {
    return { index: 0, term: this.raft.term, committedIndex: 0 };
  }
}

/** The calls that the library makes on its `timers`, passed on to Hustings. */
class Timers {
  running = new Map();

  constructor(node) {
    this.node = node;
  }

  active(name) {
    return this.running.has(name);
  }

  setTimeout(name, callback, delay) {
    this.running.set(name, callback);
    return this.adjust(name, delay);
  }

  adjust(name, delay) {
    this.node.setTimer(name, delay);
    return this;
  }

  clear(names) {
    for (const name of names.split(", "))
      if (this.running.delete(name)) this.node.cancelTimer(name);
    return this;
  }
}

class Liferaft extends hustings.Node {
  static declares = { leadership: "per-term", network: "complete", parameters: { log: 1 } };

  setup() {
    const node = this;
    class Member extends Raft {
      initialize() {
        this.timers = new Timers(node);
      }

      /** The whole range, so that every wait is tried and not a sample. */
      timeout() {
        return [this.election.min, this.election.max];
      }

      write(packet) {
        node.send(Number(this.address), packet);
      }
    }
    this.raft = new Member(String(this.id), {
      heartbeat: 50,
      "election min": 100,
      "election max": 150,
      Log: this.parameters.log ? EmptyLog : undefined,
    });
    for (const peer of this.peers) this.raft.join(String(peer));
  }

  /** The library has been waiting for a leader since it was created. */
  onStart() {}

  onMessage(message, sender) {
    // As over the library's own transports, a reply is not replied to.
    if ("reply" in message) this.raft.emit("data", message.reply);
    else this.raft.emit("data", message, (reply) => reply && this.send(sender, { reply }));
  }

  onTimeout(name) {
    const callback = this.raft.timers.running.get(name);
    this.raft.timers.running.delete(name);
    callback.call(this.raft);
  }

  /** All that an election changes. Each timer's name always has the same callback. */
  snapshot() {
    const { state, leader, votes, timers } = this.raft;
    return { role: Raft.states[state], leader, votes, timers: [...timers.running.keys()].sort() };
  }

  // The library's handlers are async, so what it believes is read once they have finished.
  get term() {
    return this.raft.term;
  }

  /** Its `leader` is also whom it voted for, and may be itself when it no longer leads. */
  get leader() {
    const { state, leader, address } = this.raft;
    if (state === Raft.LEADER) return this.id;
    return leader && leader !== address ? Number(leader) : null;
  }

  set leader(_) {}
}

hustings.run(Liferaft);
