"""A host at the end of a slow line. It gzips text, as static hosts do."""

import gzip
import mimetypes
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from skerry.bundle.folders import read_files

PACKET = 2**14


class Line:
    """All connections share it."""

    def __init__(self, megabits, delay_s):
        self.delay_s, self.busy_s = delay_s, 0.0
        self._seconds_per_byte, self._free_at = 8 / (megabits * 1e6), 0.0
        self._lock = threading.Lock()

    def carry(self, data, file):
        for start in range(0, len(data), PACKET):
            packet = data[start : start + PACKET]
            with self._lock:
                begins = max(self._free_at, time.monotonic() - 0.002)  # a sleep always overruns
                self._free_at = arrives = begins + len(packet) * self._seconds_per_byte
                self.busy_s += arrives - begins
            time.sleep(max(arrives - time.monotonic(), 0))
            file.write(packet)


@contextmanager
def serving_slowly(site, line):
    files = read_files(site)
    zipped = {name: gzip.compress(data, 6) for name, data in files.items() if name[-4:] != ".bin"}

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True  # which would add a delay of its own

        def do_GET(self):
            name = self.path.partition("?")[0][1:] or "index.html"
            body = zipped.get(name, files[name])
            time.sleep(line.delay_s)
            self.send_response(200)
            self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "binary/octet-stream")
            self.send_header("Content-Length", len(body))
            if name in zipped:
                self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            line.carry(body, self.wfile)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
