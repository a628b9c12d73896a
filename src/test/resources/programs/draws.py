"""Itai and Rodeh's election on the bare protocol. With "narrow", it draws from too few values."""

import json
import sys


def draw(node, reply):
    if node["size"] == 1:
        return announce(node, node["id"], reply)
    outcomes = (node["range"] or node["size"]) - ("narrow" in sys.argv)
    print(json.dumps({"choose": outcomes}), flush=True)
    node["draws"] = [1 + json.loads(input())["value"]]
    return send(reply, type="draw", value=node["draws"][0])


def send(reply, **message):
    reply["send"].append({"port": 1, "message": message})


def announce(node, leader, reply):
    node["draws"], reply["leader"] = [], leader
    send(reply, type="elected", id=leader)


def receive(node, message, reply):
    if message["type"] == "elected":
        if message["id"] != node["id"]:
            announce(node, message["id"], reply)
        return
    if not node["draws"]:
        draw(node, reply)
    draws = node["draws"] = [*node["draws"], message["value"]]
    unique = [value for value in draws if draws.count(value) == 1]
    if len(draws) < node["size"]:
        send(reply, **message)
    elif not unique:
        draw(node, reply)
    elif max(unique) == draws[0]:
        announce(node, node["id"], reply)
    else:
        node["draws"] = []


def main():
    for line in sys.stdin:
        given, reply = json.loads(line), {"send": []}
        if given["type"] == "init":
            size = len(given["members"])
            node = {"id": given["id"], "size": size, "draws": [], **given["parameters"]}
        elif given["type"] == "start":
            draw(node, reply)
        else:
            receive(node, given["message"], reply)
        print(json.dumps({**reply, "state": node}), flush=True)


main()
