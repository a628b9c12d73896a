// Garcia-Molina's bully election. Only timers tell a node that its leader has gone.
//
//   ./hustings check --program 'node examples/javascript/bully.cjs' --crashes 1
"use strict";

// Outside the checkout, put hustings.cjs beside this file instead.
const hustings = require("../../adapters/hustings.cjs");

const HEARTBEAT_PERIOD = 100;
const ANSWER_TIMEOUT = 100;
const COORDINATOR_TIMEOUT = 300;
const WATCHDOG_TIMEOUT = 400;

class Bully extends hustings.Node {
  static declares = {
    network: "complete",
    winner: "max",
    leadership: "eventual",
    survives: ["crash", "recovery"],
  };

  setup() {
    this.role = "follower";
  }

  onStart() {
    this.become("challenger", null);
    this.tell((peer) => peer > this.id, "election");
    this.setTimer("answer", ANSWER_TIMEOUT);
  }

  onMessage({ type }, sender) {
    if (type === "election") {
      this.send(sender, { type: "ok" });
      if (this.role === "follower" || this.role === "leader") this.onStart();
    } else if (type === "ok" && this.role === "challenger") {
      this.become("outranked", null);
      this.setTimer("coordinator", COORDINATOR_TIMEOUT);
    } else if (type === "coordinator" || (type === "heartbeat" && sender === this.leader)) {
      this.become("follower", sender);
      this.setPeriodic("watchdog", WATCHDOG_TIMEOUT);
    }
  }

  onTimeout(name) {
    if (name === "answer") {
      console.log(`${this.id} leads`);
      this.become("leader", this.id);
      this.tell((peer) => peer < this.id, "coordinator");
      this.setPeriodic("heartbeat", HEARTBEAT_PERIOD);
    } else if (name === "heartbeat") {
      this.tell((peer) => peer < this.id, "heartbeat");
    } else {
      this.onStart();
    }
  }

  become(role, leader) {
    this.role = role;
    this.leader = leader;
    this.candidate = role === "challenger";
    for (const timer of ["answer", "coordinator", "heartbeat", "watchdog"]) {
      this.cancelTimer(timer);
    }
  }

  tell(chosen, type) {
    for (const peer of this.peers.filter(chosen)) this.send(peer, { type });
  }
}

hustings.run(Bully);
