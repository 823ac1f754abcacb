"""The usual way to search a rulebook: sentence-transformers' MiniLM and a FAISS index.

benchmarks/lookup.py runs this with the Python that has them, and talks to it in lines of JSON.
"""

import json
import sys
import time
from pathlib import Path

import faiss
from sentence_transformers import SentenceTransformer


def main() -> None:
    folder = Path(sys.argv[1])
    model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
    indexes = {}
    for line in sys.stdin:
        request = json.loads(line)
        path = str(folder / f"{request['slug']}.faiss")
        if "passages" in request:
            vectors = model.encode(request["passages"], normalize_embeddings=True)
            index = faiss.IndexFlatIP(vectors.shape[1])
            index.add(vectors)
            faiss.write_index(index, path)
            print("{}", flush=True)
            continue
        if path not in indexes:
            indexes[path] = faiss.read_index(path)
        start = time.perf_counter()
        vector = model.encode([request["message"]], normalize_embeddings=True)
        found = indexes[path].search(vector, 3)[1][0].tolist()
        print(json.dumps({"found": found, "seconds": time.perf_counter() - start}), flush=True)


if __name__ == "__main__":
    main()
