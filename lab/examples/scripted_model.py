"""A scripted stand-in for a language model, so that the lab can be tried without a key: python3 scripted_model.py PORT

It is no model, and shows nothing about any. It plays chess at random, unless its prompt holds one of the three lessons
that it knows; and as a reflector it writes the lesson that most of the feedback calls for.
"""

import json
import random
import re
import sys
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

# Each lesson, with the mark in SAN of the moves that it is about.
LESSONS = {
    "#": "Give checkmate whenever a move does.",
    "=": "Promote a pawn whenever you can.",
    "x": "Capture the most valuable piece that you can, with the least valuable of yours.",
}
WORTH = {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9, "k": 4}


def gain(move: str, fen: str) -> float:
    """What a capture takes, less a little for the piece that it risks."""
    ranks = re.sub(r"\d", lambda gap: "." * int(gap[0]), fen.split()[0]).split("/")
    file, rank = re.findall(r"([a-h])([1-8])", move)[-1]
    taken = ranks[8 - int(rank)][ord(file) - ord("a")].lower()
    return WORTH.get(taken, 1) - WORTH[move[0].lower() if move[0].isupper() else "p"] / 10


def play(system: str, state: dict[str, Any]) -> dict[str, Any]:
    view = state["view"]
    if "fen" not in view:
        return {"reasoning": "I know only chess.", "orders": [state["example"], {"do": "wait", "seconds": 5}]}
    for mark, lesson in LESSONS.items():
        moves = [move for move in view["legal"] if mark in move]
        if lesson in system and moves:
            best = max(moves, key=lambda move: gain(move, view["fen"]) + ("=Q" in move))
            return {"reasoning": f"My playbook says: {lesson}", "orders": [{"do": "move", "move": best}]}
    move = random.Random(view["fen"]).choice(view["legal"])
    return {"reasoning": "No lesson applies, so any move will do.", "orders": [{"do": "move", "move": move}]}


def reflect(cases: str) -> dict[str, Any]:
    better = re.findall(r'Better: .*?"move":"(.*?)"', cases)
    missed = Counter(mark for move in better for mark in LESSONS if mark in move and LESSONS[mark] not in cases)
    edits = [{"op": "add", "text": LESSONS[mark]} for mark, _ in missed.most_common(1)]
    return {"reflection": f"The better moves were {', '.join(better)}.", "edits": edits}


class Completions(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        system, user = (message["content"] for message in request["messages"][:2])
        if "You review one decision" in system:
            self.send(400, {"error": {"message": "The scripted model plays and reflects, but gives no opinions."}})
            return
        answer = reflect(user) if '"edits"' in system else play(system, json.loads(user.splitlines()[-1]))
        message = {"role": "assistant", "content": json.dumps(answer)}
        usage = {"prompt_tokens": len(system + user) // 4, "completion_tokens": len(message["content"]) // 4}
        self.send(200, {"choices": [{"message": message, "finish_reason": "stop"}], "usage": usage})

    def send(self, status: int, reply: dict[str, Any]) -> None:
        body = json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        pass


if __name__ == "__main__":
    ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Completions).serve_forever()
