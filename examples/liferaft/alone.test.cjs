// What the checks of liferaft find, shown again with the library alone.
"use strict";

const assert = require("node:assert");
const { test } = require("node:test");
const Raft = require("liferaft");

const settle = () => new Promise(setImmediate);

/** A member whose packets wait in `sent`, by address, and whose timers are too slow to matter. */
function member(t, address, members) {
  const sent = {};
  class Member extends Raft {
    write(packet, answer) {
      sent[this.address] = { packet: JSON.parse(JSON.stringify(packet)), answer };
    }
  }
  const raft = new Member(address, { "election min": "1h", "election max": "2h", heartbeat: "1h" });
  for (const peer of members) raft.join(peer);
  t.after(() => raft.end());
  return Object.assign(raft, { sent });
}

async function ask({ packet, answer }, voter) {
  voter.emit("data", packet, (reply) => reply && answer(undefined, reply));
  await settle();
}

const leaders = (...all) =>
  all.filter((raft) => raft.state === Raft.LEADER).map((raft) => `${raft.address}:${raft.term}`);

for (const restarts of [false, true]) {
  test(`a voter ${restarts ? "that restarts votes twice" : "votes once"} in a term`, async (t) => {
    const [a, b, c] = [..."abc"].map((address) => member(t, address, "abc"));
    await Promise.all([a.promote(), b.promote()]);
    await ask(a.sent.c, c);
    await ask(b.sent.c, restarts ? member(t, "c", "abc") : c);
    assert.deepStrictEqual(leaders(a, b), restarts ? ["a:1", "b:1"] : ["a:1"]);
  });
}

test("of four nodes, two lead in one term if a request arrives twice", async (t) => {
  const [a, b, c, d] = [..."abcd"].map((address) => member(t, address, "abcd"));
  await Promise.all([a.promote(), b.promote()]);
  for (const expected of [[], ["a:1", "b:1"]]) {
    await Promise.all([ask(a.sent.c, c), ask(b.sent.d, d)]);
    assert.deepStrictEqual(leaders(a, b), expected);
  }
});

test("with no Log, a follower throws at the first heartbeat", async (t) => {
  const [a, b] = [..."ab"].map((address) => member(t, address, "abc"));
  await a.promote();
  await ask(a.sent.b, b);
  assert.strictEqual(a.sent.b.packet.type, "append");
  await assert.rejects(b.listeners("data")[0].call(b, a.sent.b.packet), /getLastInfo/);
});
