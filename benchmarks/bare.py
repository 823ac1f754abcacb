"""The least that a Flask app can do with a message, for load.py to compare with."""

import logging
import sys

import waitress
from flask import Flask, request

app = Flask(__name__)


@app.get("/healthz")
def health():
    return {"lookup": "semantic"}


@app.post("/api/v1/games/<slug>/chat")
def chat(slug):
    return {"table": slug, "id": slug, "text": request.get_json(force=True)["message"]}


if __name__ == "__main__":
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    waitress.serve(app, host="127.0.0.1", port=int(sys.argv[1]), threads=8)
